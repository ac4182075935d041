"""From people's files to an array of word ids."""
