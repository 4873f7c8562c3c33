import io
import os
import re
import signal
import subprocess
import uuid
import zipfile

import pytest
from lxml import etree

from histnorm import HistnormError
from histnorm.formats import docx

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
BOLD = "<w:rPr><w:b/></w:rPr>"


def run(text, properties="", name="t"):
    return f'<w:r>{properties}<w:{name} xml:space="preserve">{text}</w:{name}></w:r>'


def relationship(kind, target):
    link = f'<Relationship Id="r1" Type="{OFFICE}/{kind}" Target="{target}"/>'
    return f'<Relationships xmlns="{PACKAGE}/relationships">{link}</Relationships>'


def document(*paragraphs, note=""):
    body = "".join(f"<w:p>{paragraph}</w:p>" for paragraph in paragraphs)
    notes = note and f'<w:footnote w:id="2"><w:p>{note}</w:p></w:footnote>'
    members = {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">'
        '<Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Override PartName="/word/document.xml" ContentType="{TYPE}.document.main+xml"/>'
        f'<Override PartName="/word/footnotes.xml" ContentType="{TYPE}.footnotes+xml"/></Types>',
        "_rels/.rels": relationship("officeDocument", "word/document.xml"),
        "word/_rels/document.xml.rels": relationship("footnotes", "footnotes.xml"),
        "word/document.xml": f'<w:document xmlns:w="{W}"><w:body>{body}</w:body></w:document>',
        "word/footnotes.xml": f'<w:footnotes xmlns:w="{W}">{notes}</w:footnotes>',
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def part(data, name="document"):
    return zipfile.ZipFile(io.BytesIO(data)).read(f"word/{name}.xml").decode()


def text_without(data, kind):
    """The paragraphs, without histnorm's insertions or deletions, and without others' deletions."""
    ours, theirs = f"ancestor::w:{kind}[@w:author='histnorm']", "ancestor::w:del[@w:author='AB']"
    path = f".//*[self::w:t or self::w:delText][not({ours} or {theirs})]/text()"
    paragraphs = etree.fromstring(part(data)).iter(f"{{{W}}}p")
    return "".join("".join(each.xpath(path, namespaces={"w": W})) + "\n" for each in paragraphs)


THEIRS = (
    f'<w:ins w:id="7" w:author="AB">{run(" hvem")}</w:ins>'
    f'<w:del w:id="8" w:author="AB">{run(" hvar", name="delText")}</w:del>'
)
LETTER = document(
    run("H", BOLD) + run("vad &amp; hvem skrif-"),
    run("ver till ") + run("baka, qvinna", BOLD) + THEIRS,
)
ORIGINAL = "Hvad & hvem skrif-\nver till baka, qvinna hvem\n"
ACCEPTED = "Vad och vem skri-\nver tillbaka, kvinna hvem\n"


def test_rejecting_gives_the_original_and_accepting_the_modern_text(convert):
    revised = convert(LETTER, "in.docx")
    assert text_without(revised, "ins") == ORIGINAL
    assert text_without(revised, "del") == ACCEPTED == convert(LETTER, "in.docx", to="text")
    assert convert(revised, "in.docx") == convert(LETTER, "in.docx") == revised


def test_formatting_and_other_peoples_revisions_stay(convert):
    revised = part(convert(LETTER, "in.docx"))
    assert THEIRS in revised
    assert run("kvinna", BOLD) + "</w:ins>" in revised
    ids = re.findall(r'w:id="(\d+)"', revised)
    assert len(set(ids)) == len(ids)


def test_raised_text_and_text_boxes_are_never_changed(convert):
    raised = '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'
    box = f"<w:r><w:pict><w:txbxContent><w:p>{run('hvar')}</w:p></w:txbxContent></w:pict></w:r>"
    words = run("hvad") + run("3", raised) + run(" hvem") + run("t", raised)
    noted = document(words + run(" h") + box + run("vit") + "<w:r><w:ptab/></w:r>" + run("hvi"))
    assert convert(noted, "in.docx", to="text") == "vad3 hvemt vit\tvi\n"
    assert box in part(convert(noted, "in.docx"))


def test_footnotes_are_read_after_the_body(convert):
    noted = document(run("hvad"), note=run("hvem"))
    assert convert(noted, "in.docx", to="tsv") == "hvad\tvad\n\nhvem\tvem\n\n"
    assert run("vem") + "</w:ins>" in part(convert(noted, "in.docx"), "footnotes")


def test_a_document_that_is_too_large_or_damaged_is_refused(convert, monkeypatch):
    with pytest.raises(HistnormError, match=r"in\.docx: not a Word document that can be read"):
        convert(LETTER[:-30], "in.docx")
    monkeypatch.setattr(docx, "LARGEST", 10**6)
    with pytest.raises(HistnormError, match=r"in\.docx: this unpacks to over 1 MB"):
        convert(document(run("a " * 10**6)), "in.docx")


# For the system's Python, which has LibreOffice's bridge.
SETTLE = """
import os, sys, time, uno
from com.sun.star.connection import NoConnectException
local = uno.getComponentContext()
resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
while True:
    try:
        context = resolver.resolve(f"uno:{sys.argv[2]}StarOffice.ComponentContext")
        break
    except NoConnectException:
        time.sleep(0.2)
create = lambda name: context.ServiceManager.createInstanceWithContext(name, context)
desktop = create("com.sun.star.frame.Desktop")
for verb in "Reject", "Accept":
    opened = desktop.loadComponentFromURL(sys.argv[1], "_blank", 0, ())
    frame, command = opened.CurrentController.Frame, f".uno:{verb}AllTrackedChanges"
    create("com.sun.star.frame.DispatchHelper").executeDispatch(frame, command, "", 0, ())
    print(opened.Text.String, flush=True)
    opened.close(True)
os._exit(0)  # the bridge's threads can crash an interpreter that is shutting down
"""


@pytest.mark.libreoffice
def test_libreoffice_rejects_and_accepts_the_changes(convert, tmp_path):
    path = tmp_path / "revised.docx"
    path.write_bytes(convert(LETTER, "in.docx"))
    pipe, profile = f"pipe,name={uuid.uuid4().hex};urp;", (tmp_path / "profile").as_uri()
    office = ["soffice", "--headless", f"--accept={pipe}", f"-env:UserInstallation={profile}"]
    subprocess.run([*office, "--terminate_after_init"], check=True)  # a first start restarts itself
    with subprocess.Popen(office, start_new_session=True) as process:
        try:
            command = ["/usr/bin/python3", "-c", SETTLE, path.as_uri(), pipe]
            printed = subprocess.check_output(command, text=True, timeout=120)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
    assert printed == ORIGINAL.replace("qvinna hvem", "qvinna hvar") + ACCEPTED
