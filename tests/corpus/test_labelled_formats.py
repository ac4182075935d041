"""Labels are columns, not words: transcripts, chats, news, mail, TEI, annotated corpora and tweets."""

import gzip
import io
import json
import sys
from email.message import EmailMessage

import docx
import pytest

from tests.corpus.test_document_formats import pdf_of, zipped
from w2vgui.core.errors import W2VError
from w2vgui.core.extras import how_to_add
from w2vgui.core.progress import silent
from w2vgui.core.read_settings import ReadSettings
from w2vgui.corpus.dates import read_scale
from w2vgui.corpus.documents import Collector
from w2vgui.corpus.reading import read_texts
from w2vgui.corpus.sources.gathering import gather
from w2vgui.corpus.sources.written_dates import date_in

SAID = ["the river rose", "we moved the sheep", "nobody saw it"]
WHO = ["Ada Example", "Bo Sample", "Ada Example"]


def turns(template, gap="\n"):
    return gap.join(
        template.format(n=n, who=who, said=said)
        for n, (who, said) in enumerate(zip(WHO, SAID, strict=True), 1)
    )


def word_file(text):
    """A paragraph for each block, with line breaks inside it."""
    document, file = docx.Document(), io.BytesIO()
    for block in text.split("\n\n"):
        document.add_paragraph(block)
    document.save(file)
    return file.getvalue()


def rich_text(text):
    return r"{\rtf1\ansi " + text.replace("\n\n", r"\par ").replace("\n", r"\line ") + "}"


SAVED_AS = {"txt": str, "docx": word_file, "rtf": rich_text}


@pytest.mark.parametrize(
    "cue",
    [
        "{n}\n00:00:0{n}.000 --> 00:00:0{n}.900\n{who}: {said}",
        "a1b2-c3/{n}-0\n00:00:0{n}.000 --> 00:00:0{n}.900\n<v {who}>{said}</v>",
        "0:0:{n}.0 --> 0:0:{n}.90\n<v.loud {who}>{said}",
    ],
)
@pytest.mark.parametrize("name", ["GMT20210503-180000_Recording.vtt", "GMT20210503-180000.txt"])
def test_captions_of_a_meeting(read, passages, cue, name):
    corpus = read("WEBVTT\n\n" + turns(cue, "\n\n"), name)
    assert (passages(corpus), corpus.column("speaker")) == (SAID, WHO)
    assert set(corpus.column("date")) == {"2021-05-03"}


def test_a_sentence_runs_on_through_one_speaker_s_captions(read, passages):
    cues = ["Ada: the river", "Ada: rose.", "Bo: Note: it fell."]
    corpus = read("".join(f"00:00:01.000 --> 00:00:02.000\n{cue}\n\n" for cue in cues), "t.vtt")
    assert (passages(corpus), corpus.column("speaker")) == (["the river rose", "note it fell"], ["Ada", "Bo"])


@pytest.mark.parametrize("ending", SAVED_AS)
@pytest.mark.parametrize(
    "turn",
    [
        "{who}   0:0{n}\n{said}",
        "\n{who}   1:02:0{n}\n\n{said}",
        "0:0:{n}.0 --> 0:0:{n}.90\n{who}\n{said}",
        "[{who}] 10:03:0{n}\n{said}",
        "10:03:0{n} From {who} to Everyone:\n{said}",
        "10:03:0{n}\t From  {who} : {said}",
    ],
)
def test_transcripts_of_a_meeting(read, passages, turn, ending):
    title = "Flood meeting\n\nMay 3, 2021, 6:00PM\n\n45m 2s\n\nAda Example started transcription\n\n"
    text = title + turns(turn, "\n\n") + "\n\nAda Example stopped transcription"
    corpus = read(SAVED_AS[ending](text), f"t.{ending}")
    assert (passages(corpus), corpus.column("speaker")) == (SAID, WHO)
    assert set(corpus.column("date")) == {"2021-05-03"}


@pytest.mark.parametrize(
    "head",
    [
        "23/05/2021, 18:0{n} - {who}: ",
        "5/23/21, 6:0{n}\u202fPM - {who}: ",
        "23.05.21, 18:0{n} - {who}: ",
        "23/5/21 6:0{n} p.\xa0m. - {who}: ",
        "23/05/2021 à 18:0{n} - {who} : ",
        "23-05-2021 18:0{n} - {who}: ",
        "23/05/21 18.0{n} - {who}: ",
        "2021/5/23 下午6:0{n} - {who}: ",
        "2021. 5. 23. 오후 6:0{n} - {who}: ",
        "٢٣\u200f/٥\u200f/٢٠٢١، ٦:٠٠ م - {who}: ",
        "[23/05/2021, 18:0{n}:07] {who}: ",
        "\u200e[5/23/21, 6:0{n}:07\u202fPM] ~\u202f{who}: ",
        "[23.5.2021 klo 18.0{n}.07] {who}: ",
        "[2021-05-23, 6:0{n}:07 p.m.] {who}: ",
    ],
)
def test_whatsapp_in_many_locales(read, passages, head):
    notices = [
        "<Media omitted>", "<Medien ausgeschlossen>", "\u200eimage omitted", "\u200e<attached: 01-PHOTO.jpg>",
        "IMG-20210523-WA0001.jpg (file attached)", "This message was deleted", "null",
    ]  # fmt: skip
    system = head.partition("{who}")[0].format(n=0) + 'Ada changed the subject to "Flood: help"\n'
    text = system + turns(head + "{said}") + " <This message was edited>\n\nuntil noon"
    corpus = read(text + "".join("\n" + head.format(n=4, who="Bo Sample") + notice for notice in notices))
    assert (passages(corpus), corpus.column("speaker")) == ([*SAID, "until noon"], WHO)
    assert set(corpus.column("date")) == {"2021-05-23"}


@pytest.mark.parametrize(
    ("written", "dates"),
    [
        ("3/5/21 4/5/21 1/6/21", "2021-05-03 2021-05-04 2021-06-01"),
        ("5/3/21 5/4/21 6/1/21", "2021-05-03 2021-05-04 2021-06-01"),
        ("3/5/21 4/5/21 5/5/21", "03/05/2021 04/05/2021 05/05/2021"),
    ],
)
def test_the_order_of_a_chat_tells_days_from_months_or_they_stay_open(read, written, dates):
    corpus = read("".join(f"{day}, 18:00 - Ada: hello\n" for day in written.split()))
    assert corpus.column("date") == dates.split()
    assert read_scale(corpus.column("date"), ["2021"]).periods().tolist() == [1, 1, 1]


@pytest.mark.parametrize(
    "written",
    ["March 4, 2020 Wednesday", "Mittwoch 4. März 2020", "4 mars 2020", "4 de marzo de 2020", "4 maart 2020",
     "Wed Mar 04 20:19:24 +0000 2020", "2020-03-04T20:19:24.000Z"],
)  # fmt: skip
def test_written_dates(written):
    assert date_in(written) == "2020-03-04"


UNI_COVER = (
    "Date and Time: Monday, June 1, 2020 9:00:00 AM\n\nJob Number: 1234\n\nDocuments (3)\n\n"
    "1. Flood 1\n\nClient/Matter: -None-\n\nSearch Terms: flood\n\n"
)
UNI = (
    "Flood {n}\n\nDaily Example\n\nMay {n}, 2020 Monday\n\nFirst Edition\n\nCopyright 2020 Example Press\n\n"
    "Section: NEWS\n\nLength: 3 words\n\nByline: {who}\n\nBody\n\n{said}\n\nGraphic\n\nA wet street\n\n"
    "Classification\n\nLanguage: ENGLISH\n\nSubject: FLOODS (90%)\n\nLoad-Date: June 9, 2020\n\n"
    "End of Document"
)
CLASSIC = (
    "      {n} of 3 DOCUMENTS\n\n      Daily Example\n\n      May {n}, 2020 Monday\n      First Edition\n\n"
    "Flood {n}\n\nBYLINE: {who}\n\nSECTION: NEWS\n\nLENGTH: 3 words\n\n{said}\n\nLOAD-DATE: June 9, 2020\n\n"
    "LANGUAGE: ENGLISH\n\n      Copyright 2020 Example Press\n      All Rights Reserved"
)
GERMAN = (
    "Dokument {n} von 3\n\nDaily Example\n\n{n}. Mai 2020\n\nFlood {n}\n\nAUTOR: {who}\n\nRUBRIK: NEWS\n\n"
    "LÄNGE: 3 Wörter\n\n{said}\n\nUPDATE: 9. Juni 2020\n\nSPRACHE: GERMAN\n\nCopyright 2020 Example"
)


@pytest.mark.parametrize(
    ("cover", "article", "ending"),
    [(cover, UNI, ending) for cover in ("", UNI_COVER) for ending in SAVED_AS]
    + [("Download Request: 1-3\n\n", CLASSIC, ending) for ending in SAVED_AS]
    + [("", GERMAN, "txt")],
    ids=range(10),
)
def test_nexis(read, passages, cover, article, ending):
    corpus = read(SAVED_AS[ending](cover + turns(article, "\n\n")), f"t.{ending}")
    assert passages(corpus) == [line for n, said in enumerate(SAID, 1) for line in (f"flood {n}", said)]
    assert corpus.column("date") == ["2020-05-01", "2020-05-02", "2020-05-03"]
    assert (corpus.column("author"), set(corpus.column("paper"))) == (WHO, {"Daily Example"})


def message(body, subtype="plain", **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = '"Exämple, Ada" <ada@example.org>', "Café"
    mail["Date"] = "Mon, 3 May 2021 10:00:00 +0000"
    mail.set_content(body, subtype=subtype, **options)
    return mail


def test_mbox_gives_what_each_sender_wrote(read, passages):
    both = message("plain twin")
    both.add_alternative("<p>html twin", subtype="html")
    both.add_attachment(b"secret words", "application", "pdf", filename="a.pdf")
    mails = [
        message("le café", charset="latin-1", cte="base64"),
        message(
            "yes\n\nOn Mon, 3 May 2021 at 9:00, Bo <\nbo@example.org> wrote:\n\n> older\n>> oldest\n\nand no"
        ),
        message("mine\n\n-----Original Message-----\nFrom: Bo\n\ntheirs"),
        message("ours\n\nFrom: Bo\nSent: Monday\n\ntheirs"),
        message("signed\n-- \nAda, Flood Office"),
        message('<p>fish &amp; chips</p><div class="gmail_quote">older</div>', "html"),
        both,
    ]
    data = b"".join(b"From ada@example.org Mon May  3 10:00:00 2021\n%b\n" % bytes(mail) for mail in mails)
    corpus = read(
        data + b"From - Mon May  3 10:00:00 2021\nFrom: Zo\xeb <z@example.org>\n\nna\xefve", "Inbox"
    )
    expected = ["le café", "yes", "and no", "mine", "ours", "signed", "fish chips", "plain twin", "naïve"]
    assert passages(corpus) == expected
    row = corpus.document_row(0)
    assert (row["author"], row["subject"], row["date"]) == ("Exämple, Ada", "Café", "2021-05-03")
    assert corpus.column("author")[-1] == "Zoë"
    assert "Left out 1 attachment in the mail." in corpus.notes


def tei(body, header=""):
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{header}</teiHeader><text>{body}</text></TEI>'
    )


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("<choice><sic>teh</sic> <corr>the</corr></choice>", "the"),
        ("<choice><abbr>Dr</abbr><expan>doctor</expan></choice>", "doctor"),
        ("n<choice>\n<orig>y</orig>\n<reg>i</reg>\n</choice>ght<note>see</note>fall", "night fall"),
        ("<app><rdg>sea</rdg><lem>river</lem></app> <app><rdg>rose</rdg><rdg>fell</rdg></app>", "river rose"),
        ("<subst><del>city</del><add>town</add></subst> wa<del>l</del>s", "town was"),
        ('flood-\n  <lb break="no"/>ed inter-<lb/>\nnational sto¬<lb/>ry', "flooded international story"),
        ("a<lb/>b", "a b"),
        ('flood<pb break="no"/><fw>HEAD</fw>\n<lb break="no"/>ed', "flooded"),
        ('<s><w join="right">l\'</w><w lemma="eau">eau</w><pc>,</pc><w>là</w></s>', "l'eau là"),
    ],
)  # fmt: skip
def test_one_reading_of_an_edition(read, passages, body, words):
    assert passages(read(tei(f"<p>{body}</p>"), "t.xml")) == passages(read_texts([("t", words)], name="t"))


def test_a_play_s_speakers_come_from_its_list_of_people(read, passages):
    header = '<person xml:id="m" sex="MALE"><persName>Miller</persName></person>'
    body = (
        '<castList><castItem>Miller</castItem></castList><sp who="#m"><speaker>Mil.</speaker>'
        "<l>it rose<stage>Aside</stage>fast</l></sp><sp><speaker>BAKER.</speaker><p>it fell</p></sp>"
    )
    corpus = read(tei(body, header), "t.xml")
    assert (passages(corpus), corpus.column("speaker")) == (["it rose fast", "it fell"], ["Miller", "BAKER"])


def test_a_debate(read, passages):
    header = '<publicationStmt><date when="2024"/></publicationStmt>'
    header += '<setting><date when="2019-10-08"/></setting>'
    body = (
        '<note type="speaker">The Chair:</note><u who="#Ada" ana="#chair topic:a topic:b and so on">'
        "<seg>order "
        "<kinesic><desc>Applause</desc></kinesic>please</seg><seg>we begin</seg></u>"
    )
    corpus = read(tei(body, header), "t.xml")
    assert passages(corpus) == ["order please", "we begin"]
    assert (corpus.column("speaker"), corpus.column("date")) == (["Ada"], ["2019-10-08"])


def test_alto_joins_broken_words_and_leaves_the_margins(read, passages):
    def block(*lines):
        return "<TextBlock>" + "".join(f"<TextLine>{line}</TextLine>" for line in lines) + "</TextBlock>"

    half = '<String CONTENT="{}" SUBS_TYPE="HypPart{}" SUBS_CONTENT="river"/>'.format
    text = block(
        half("ri", 1) + "<HYP/>", half("ver", 2) + '<String CONTENT="flood"/><HYP/>', '<String CONTENT="ed"/>'
    )
    margin = block('<String CONTENT="GAZETTE"/>')
    assert (
        passages(read(f"<alto><TopMargin>{margin}</TopMargin>{text}{text}</alto>", "t.xml"))
        == ["river flooded"] * 2
    )


def conllu(*rows):
    cells = (row.split() for row in rows)
    return "".join("\t".join([*row[:3], *"______", "".join(row[3:]) or "_"]) + "\n" for row in cells) + "\n"


FRENCH = conllu("1-2 Du _", "1 De de", "2 le le", "3 vin vin SpaceAfter=No", "3.1 est être", "4 . .")
ROWS = [("The", "DT", "the"), ("rivers", "NNS", "river"), ("rose", "VBD", "rise"), (".", "SENT", ".")] * 2


def test_conllu(read):
    corpus = read(f"# newdoc id = a\n# meta::year = 1990\n{FRENCH}{FRENCH}# newdoc id = b\n{FRENCH}", "t.txt")
    assert [corpus.passage_text(p) for p in range(3)] == ["Du vin."] * 3
    assert (corpus.column("id"), corpus.column("year")) == (["a", "b"], ["1990", ""])


def tagged(template, gap="\n"):
    return gap.join(template.format(*row) for row in ROWS)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.txt", tagged("{0}\t{1}\t{2}")),
        ("t.txt", tagged("{0}\t{2}\t{1}")),
        ("t.txt", tagged("77\t{0}\t{2}\t{1}")),
        ("t.txt", tagged("{0} {1} O").replace("SENT O", "SENT O\n")),
        ("t.txt", tagged("{0}/{1}", " ").replace("SENT ", "SENT\n")),
        ("t.txt", tagged("{0}_{1}", " ").replace("SENT ", "SENT\n")),
        ("t.vrt", '<doc id="1">\n<s>\n' + tagged("{0}").replace(".", "<g/>\n.\n</s>\n<s>") + "\n</doc>"),
    ],
)
def test_tagged_words(read, passages, name, text):
    assert passages(read(text, name)) == ["the rivers rose"] * 2


@pytest.mark.parametrize(
    ("name", "text", "pair"),
    [
        ("t.conllu", FRENCH, ("Du", "de le")),
        ("t.txt", tagged("{0}\t{1}\t{2}"), ("rose", "rise")),
        ("t.txt", tagged("{0}\t{0}\t{2}\t{1}"), ("rose", "rise")),
        ("t.txt", tagged("{0}/{2}/{1}", " "), ("rose", "rise")),
        ("t.xml", tei('<w lemma="rise">rose</w>'), ("rose", "rise")),
        ("t.xml", '<bank><sentence><word form="rose" lemma="rise"/></sentence></bank>', ("rose", "rise")),
    ],
)
def test_a_file_s_own_lemmas_are_kept(tmp_path, name, text, pair):
    (tmp_path / name).write_text(text, encoding="utf-8")
    collector = Collector("auto")
    gather([str(tmp_path / name)], collector, ReadSettings(), silent)
    assert pair in collector.lemmas


USER = {"id": "7", "screen_name": "ada", "username": "ada", "description": "I write about rivers and towns."}
V1 = {"id_str": "1", "created_at": "Mon May 03 10:00:00 +0000 2021", "user": USER, "text": "the riv…"}
V1 |= {"extended_tweet": {"full_text": "the river &amp; town"}}
RETWEET = V1 | {"text": "RT @bo: the", "extended_tweet": None, "retweeted_status": V1}
V2 = {"id": "1", "author_id": "7", "created_at": "2021-05-03T10:00:00.000Z", "text": "the river &amp; town"}
PAGE = {
    "data": [V2],
    "includes": {"users": [USER], "tweets": [{"text": "an older one"}]},
    "meta": {"newest_id": "1"},
}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.jsonl", f"{json.dumps(V1)}\n" * 2),
        ("t.json", json.dumps({"statuses": [V1, RETWEET]})),
        ("t.jsonl", f"{json.dumps(PAGE)}\n" * 2),
        ("tweets.js", "window.YTD.tweets.part0 = " + json.dumps([{"tweet": V1}] * 2, indent=1)),
    ],
    ids=range(4),
)  # fmt: skip
def test_tweets(read, passages, name, text):
    corpus = read(text, name)
    assert passages(corpus) == ["the river town"] * 2
    assert (corpus.column("author"), corpus.column("date")) == (["ada"] * 2, ["2021-05-03"] * 2)


ORANGE = "Topic\tContent\n{}a\tthe river rose in the night\nb\twe moved all the sheep\n"
TALES = "the river rose in the night|we moved all the sheep"
REDDIT = ["[deleted]", "see [this old page](https://example.org/a_(b)) &amp;#x200B; now", "[removed]"]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("t.txt", "__label__a __label__b hot soup\n__label__c cold soup\n", "hot soup|cold soup"),
        ("t.tab", ORANGE.format("discrete\tstring\nclass\tinclude=True\n"), TALES),
        ("t.tab", ORANGE.format("d\ts\n\t\n"), TALES),
        ("t.jsonl", "\n".join(json.dumps({"body": body}) for body in REDDIT), "see this old page now"),
        ("t.txt", "｜小川《おがわ》の水は冷《つめ》たい。［＃ここから２字下げ］", "小川 の 水 は 冷たい"),
        ("t.rtf", r"{\rtf1{\header{\b HEAD}}caf\'e9 \u1078?{\footnote note}\par "
         r'{\field{\*\fldinst{HYPERLINK "http://example.org"}}{\fldrslt link}} \u-10179?\u-8704?}',
         "café ж note|link"),
    ],
    ids=range(6),
)  # fmt: skip
def test_the_text_alone(read, passages, name, text, expected):
    assert passages(read(text, name)) == expected.split("|")


def test_zstandard_with_the_longest_window(read, passages):
    text = b"the river rose"
    frame = b"\x28\xb5\x2f\xfd\x00\xa8" + (len(text) << 3 | 1).to_bytes(3, "little") + text
    assert passages(read(frame, "t.txt.zst")) == [SAID[0]]


def test_columns_that_were_drawn_a_row_at_a_time(read, passages):
    left = [
        "the river rose after a storm and",
        "all the town was under water for",
        "a week before the army came over",
    ]
    right = [line.replace("e", "i") for line in left]
    rows = [f"{one}) Tj 260 0 Td ({other}) Tj -260 0 Td (" for one, other in zip(left, right, strict=True)]
    heading = "a heading that runs across both of the columns on this page"
    assert " ".join(passages(read(pdf_of([heading, *rows]), "t.pdf"))) == " ".join([heading, *left, *right])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.xml", '<?xml version="1.0"?>\n<PcGts xmlns="x"><Page/></PcGts>', "PAGE XML.*ALTO"),
        ("t.xml", "<mediawiki><page/></mediawiki>", "Wikipedia.*WikiExtractor"),
        ("enwiki-latest-pages-articles1.xml-p1p41242.bz2", b"BZh91AY&SY", "Wikipedia"),
        (
            "t.rtf",
            rich_text("Flood\n\n11 words\n\nIt rose.\n\nDocument EXMP000020200501eg510002s\n\n"),
            "Factiva",
        ),
        ("t.html", '<html><a href="factiva"><div class="article enArticle">It rose', "Factiva"),
        ("t.sav", b"$FL2@(#) SPSS DATA FILE", "SPSS.*CSV"),
        ("t.rda", gzip.compress(b"RDX3\nX\n\0\0\0\3"), "an R data file.*CSV"),
        ("t.rds", gzip.compress(b"X\n\0\0\0\3"), "an R data file"),
        ("t.dta", b"<stata_dta><header>", "Stata.*CSV"),
        ("t.dta", b"\x72\x02\x01\x00", "Stata"),
        ("t.conllu", FRENCH + "1\tcut", "line 8.*cut off"),
    ],
    ids=range(11),
)
def test_refusals_name_the_format(read, name, content, cause):
    with pytest.raises(W2VError, match=cause):
        read(content, name)


def test_parquet_without_its_extra(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(W2VError, match=how_to_add("pyarrow")):
        read(b"PAR1\x15\x04", "t.parquet")


LOOKALIKES = [
    "John 3:16\nFor God so loved the world\nJohn 3:17\nFor God sent not\nJohn 3:18\nHe that believeth",
    "Breakfast   8:00\nWe ate eggs\nWalk   9:30\nUp the hill\nLunch   12:00\nWe ate again",
    "Ada   3:45\nBo   3:50\nAda   3:55\nBo   4:00",
    "03/05/2021, 18:00 - Shops\n04/05/2021, 18:00 - Rained all day\n05/05/2021, 9:00 - Note: rain",
    "She showed me this:\n03/05/2021, 18:00 - Ada: hello\n03/05/2021, 18:01 - Ada: anyone",
    "From: the manager\nTo: all staff\nSubject: floods\n\nPlease stay at home",
    "From: ada@example.org\nSubject: floods\n\nStay\n\nFrom: bo@example.org\nDate: Monday\n\nWe will",
    "From here it is 10:30 by the 1999 clock\nand late",
    "Copyright 2020 by me\n\nBody\n\nThe body is a temple\n\nMind\n\nThe mind is not",
    "1 of 3 DOCUMENTS\n\nwas lost, and Copyright law could not help",
    "Length: 500 words\n\nWrite an essay about the body",
    "and/or he/she his/her either/or in/out yes/no",
    "new_york los_angeles san_diego las_vegas",
    "come in\ngo in\nstay in\nlook at\nrun in",
    "cat\tchat\ndog\tchien\nbird\toiseau\nfish\tpoisson",
    "# Steps\n1\tBoil the water\n2\tAdd the rice",
    "Each line starts with __label__x in that tool\nand this one does not",
    "我读了《红楼梦》和《西游记》。",
    "彼は《こころ》を読んだ。",
    "WEBVTTs are files of captions",
    "The <TEI> element and <alto> and <mediawiki> and <PcGts> are roots",
    "Document 12 was about factiva\nDocument ABC",
    'He said "id_str": 1 and "text": 2 aloud',
    "RDX3 is a bus. $FL2 is not",
]


@pytest.mark.parametrize("text", LOOKALIKES, ids=range(len(LOOKALIKES)))
def test_prose_that_looks_like_a_format_keeps_every_word(read, text):
    expected = read_texts([("t", text)], name="t").vocabulary
    lines = "".join(f"<p><t>{line.replace('<', '&lt;')}</t></p>" for line in text.split("\n"))
    for corpus in (read(text), read(zipped({"word/document.xml": f"<d>{lines}</d>"}), "t.docx")):
        assert sorted(corpus.vocabulary.words) == sorted(expected.words)
        assert (len(corpus.tokens), corpus.document_count) == (expected.counts.sum(), 1)


def test_a_table_with_a_column_of_tags_keeps_its_text(read, passages):
    rows = "".join(f"ada\tN\tthe river rose on day {day}\n" for day in range(30))
    assert passages(read("name\tagreed\tanswer\n" + rows))[0] == "the river rose on day 0"


def test_the_list_of_hits_beside_nexis_articles_is_skipped(read, passages):
    files = {
        "doclist.docx": word_file(UNI_COVER),
        "a.docx": word_file(UNI.format(n=1, who="Ada", said="it rose")),
    }
    assert passages(read(zipped(files), "t.zip")) == ["flood 1", "it rose"]


def test_an_article_s_own_capitals_are_no_labels(read, passages):
    text = CLASSIC.format(n=1, who="Ada", said="UPDATE: it rose\n\nSOURCE: the mayor\n\nit fell")
    assert passages(read(text)) == ["flood 1", "update it rose", "source the mayor", "it fell"]


def test_subtitles_with_a_few_colons_have_no_speakers(read, passages):
    cues = ["Step one: boil it.", "Step two: eat it.", "Remember: slowly.", "Good."]
    corpus = read("".join(f"00:00:01,000 --> 00:00:02,000\n{cue}\n\n" for cue in cues), "t.srt")
    assert passages(corpus) == ["step one boil it", "step two eat it", "remember slowly", "good"]
