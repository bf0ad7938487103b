import numpy as np
import pytest

from elocute_training import passed_errors
from elocute_training.confusions import accent
from elocute_training.phones import OUTPUT_OF, OUTPUTS

S, SH, TH = (OUTPUT_OF[name] for name in ("S", "SH", "TH"))


@pytest.mark.parametrize(("heard", "penalty"), [(-5, 2.5), (1, 1), (2, 0), (3, -1), (9, -1.5)])
def test_an_error_is_favoured_as_far_as_it_was_heard(heard, penalty):
    peaks = np.full(OUTPUTS, -20, np.float32)
    peaks[S], peaks[SH] = -10, heard - 10
    rivals = passed_errors.favoured(accent(2.5), S, peaks, lead=2)
    assert {rival.form: rival.penalty for rival in rivals[S]} == {
        (SH,): penalty,
        (TH,): 2.5,
        (): 2.5,
    }
    assert rivals[TH] == accent(2.5)[TH]
