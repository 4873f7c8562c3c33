def test_structure_and_columns_stay_and_forms_follow_them(convert):
    rows = '<text title="hvad">\r\n<s>\r\nHvad\tPN\r\n&amp;\tKN\r\n<g/>\r\n<\tX\r\n</s>\r\n</text>'
    expected = rows.replace("PN", "PN\tVad").replace("KN", "KN\toch").replace("X", "X\t&lt;")
    assert convert(rows, "in.vrt") == expected
    assert "Hvad\tPN\tVad\tX\r\n" in convert(rows, "in.vrt", tag=True)


def test_a_sentence_ends_with_its_element(convert):
    assert convert("<s>\nhvad\n<g/>\nnu\n</s>\nhvem\n", "in.vrt", to="text") == "vad nu\nvem\n"
