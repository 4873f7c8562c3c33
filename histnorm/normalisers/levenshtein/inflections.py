"""Swedish verb plurals, which left the written language around 1945."""

import re

# The singular of a strong verb's past tense is the plural without its -o...
_REGULAR = (
    "bedrog bet bjöd blev bröt dog drev drog dröp dök flög flöt fnös for frös föll fös gled gned "
    "gol grep grät göt hov högg höll klev klöv knep knöt kröp kved led ljöd ljög log lopp låg lät "
    "löd mös neg njöt nös nöp pep red rev röt sjöd sjöng sjönk sken skred skrek skrev skröt sköt "
    "slet slog slöt smet smög snöt sov spred steg stod stred strök sved svek svor söp sög såg teg "
    "tjöt tog tröt vek ven vred åt"
).split()
# ...except where the vowel or the spelling changes.
_IRREGULAR = (
    "bådo:bad bundo:band brunno:brann brusto:brast buro:bar drucko:drack fingo:fick funno:fann "
    "gingo:gick gåvo:gav hulpo:halp hunno:hann kommo:kom kvådo:kvad runno:rann skuro:skar "
    "sluppo:slapp slunko:slank smullo:small sprucko:sprack sprungo:sprang sprutto:spratt "
    "spunno:spann stucko:stack stulo:stal stungo:stack summo:sam sutto:satt svulto:svalt "
    "svunno:svann sjungo:sjöng sjunko:sjönk voro:var vordo:vart vunno:vann äro:är"
).split()
_PREFIXES = (
    "an av be bi bort efter er fort fram från för förbi före genom hem här i igen ihop in inne "
    "kvar med miss mot ned ner om på samman till und undan under upp ut ute van veder vid å åter "
    "över emot ifrån igenom"
).split()
# These are also other words: "redo" is "ready".
_AMBIGUOUS = {"redo", "tillredo", "beredo"}

_SINGULARS = {f"{verb}o": verb for verb in _REGULAR} | dict(pair.split(":") for pair in _IRREGULAR)
_PLURAL = re.compile(f"((?:{'|'.join(_PREFIXES)}){{0,2}})({'|'.join(_SINGULARS)})(s?)")


def singular(word: str) -> str:
    """`voro` as `var`, and `återfunnos` as `återfanns`. Any other word comes back as it is."""
    match = _PLURAL.fullmatch(word)
    if not match or word in _AMBIGUOUS:
        return word
    prefix, verb, passive = match.groups()
    return prefix + _SINGULARS[verb] + passive
