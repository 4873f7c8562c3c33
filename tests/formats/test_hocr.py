import re


def line(text, kind="ocr_line"):
    words = (f"<span class='ocrx_word' title='x_wconf 9'>{word}</span>" for word in text.split())
    return f"<span class='{kind}'>{' '.join(words)}</span>"


def hocr(*paragraphs):
    content = "".join(f"<p class='ocr_par'>{paragraph}</p>\n" for paragraph in paragraphs)
    return f"""<html><meta x><div class='ocr_page' title='image "3.tif"'>{content}</div></html>"""


def test_a_form_is_a_property_and_the_transcription_stays(convert):
    document = hocr(line("<em>Hvad;</em> skrif-") + line("ver nu"))
    once = convert(document, "in.html")
    assert re.findall('9; x_normalised "(.*?)"', once) == ["Vad%3B", "skriver", ""]
    assert re.sub('; x_normalised ".*?"', "", once) == document
    assert convert(once, "in.hocr") == once


def test_a_divided_word_goes_on_past_a_caption(convert):
    document = hocr(line("Hvad skrif-"), line("hvem", "ocr_caption"), line("ver du"))
    assert convert(document, "in.hocr", to="text") == "Vad skriver\ndu\n\nvem\n"
    assert "Page=3.tif|Line=1" in convert(document, "in.hocr", tag=True)


def test_a_line_without_words_gets_a_form_as_a_whole(convert):
    once = convert(hocr('<span class="ocr_line" title="bbox 0 0 9 9">Hvad nu</span>'), "in.hocr")
    assert 'title="bbox 0 0 9 9; x_normalised &quot;Vad nu&quot;">Hvad nu<' in once


def test_other_readings_of_a_letter_are_not_text(convert):
    word = "Hvad<span id='lstm_choices_1'><span>h</span></span>"
    once = convert(
        hocr(f"<span class=ocr_line><b class=ocrx_word title=x>{word}</b></span>"), "a.hocr"
    )
    assert 'title="x; x_normalised &quot;Vad&quot;">' in once
    assert convert(once, "a.hocr") == once
