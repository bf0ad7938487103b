import json

import pytest

from elocute_training import corpora, transcribe, workdir


@pytest.fixture
def common_voice(tmp_path, monkeypatch):
    monkeypatch.setattr(workdir, "COMMON_VOICE", tmp_path)
    monkeypatch.setattr(workdir, "TRANSCRIPTS", tmp_path / "transcripts.json")
    (tmp_path / "clips").mkdir()
    return tmp_path


def test_clips_near_a_development_speakers_are_not_transcribed(common_voice):
    def name(number):
        return f"common_voice_en_{number}.mp3"

    for number in (899, 900, 1000, 1100, 1101, 2000, 2001, 3050):
        (common_voice / "clips" / name(number)).touch()
    header, developer = "client_id\tpath\n", "0c5c270a" + "f" * 120
    (common_voice / "validated.tsv").write_text(
        f"{header}{developer}\t{name(1000)}\nsomeone\t{name(2000)}\n"
    )
    (common_voice / "invalidated.tsv").write_text(f"{header}{developer}\t{name(3000)}\n")
    assert {path.name for path in transcribe.unlisted_clips()} == set(map(name, (899, 1101, 2001)))


def test_only_sure_transcripts_in_words_are_trained_on(common_voice):
    assert not list(corpora.CORPORA["transcribed"]())
    texts = {
        "sure.mp3": ["It rained.", -0.05],
        "unsure.mp3": ["It rained.", -0.5],
        "digits.mp3": ["It rained in 1984.", -0.05],
        "unfinished.mp3": ["", -0.05],
    }
    workdir.TRANSCRIPTS.write_text(json.dumps(texts))
    [source] = corpora.CORPORA["transcribed"]()
    assert (source.path.name, source.text, source.dialect) == ("sure.mp3", "It rained.", None)
