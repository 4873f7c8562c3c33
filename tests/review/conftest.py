import lxml.html
import pytest

from histnorm import LookupNormaliser
from histnorm.review.server import application
from histnorm.runs.reviewing import prepare

PAIRS = [("af", "av"), ("til baka", "tillbaka"), ("hvar", "var"), ("nu", "nu")] * 5
PAIRS += [("hvar", "vart")] * 2 + [("ähr", "är"), ("ähr", "ära")]


class Editor:
    """Does what the page does, without a browser."""

    def __init__(self, *sources, output=None, **options):
        options.setdefault("normaliser", LookupNormaliser(period="trained").fit(PAIRS))
        self.review = prepare(list(map(str, sources)), output, "d.jsonl", **options)
        self.client = application(self.review, "secret").test_client()

    def post(self, path, body=(), status=200):
        response = self.client.post(f"/secret/{path}?since=0", json=body)
        assert response.status_code == status, response.text
        return response

    def request(self, token, form, pair=False, everywhere=False):
        return {"token": token, "form": form, "pair": pair, "everywhere": everywhere}

    def decide(self, *arguments, status=200, **more):
        return self.post("decide", [self.request(*arguments, **more)], status).json

    def export(self, to=""):
        return self.post("export", to).text

    def shown(self):
        page = lxml.html.fromstring(self.client.get("/secret/").text)
        return " ".join(" ".join(each.text_content() for each in page.iter("section")).split())


@pytest.fixture
def editor(cli, write):
    """Opens a review of files, or of some text. `model` is the same normaliser as a file."""
    LookupNormaliser(period="trained").fit(PAIRS).save("model")

    def editor(text=None, name="in.txt", **options):
        if text is not None:
            write(name, text)
        return Editor(name, **options)

    return editor
