"""Problems for each chapter, made from a seed."""
