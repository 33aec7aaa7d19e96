import pytest

import tiekit as tk
from support.contract import call, taking

SIGNED = {"blockmodel", "concor", "equivalence_blockmodel"}
ON_STRENGTHS = [name for name in taking("weight") if name in set(tk.community.__all__) - SIGNED]


@pytest.mark.parametrize("name", ON_STRENGTHS)
def test_a_negative_strength_is_refused_by_name(name):
    g = tk.Graph.from_edges([("a", "b"), ("b", "c"), ("c", "d")], weight=[1, -2, 1])
    with pytest.raises(ValueError, match="the edge 'b' - 'c' has weight -2"):
        call(name, g)
