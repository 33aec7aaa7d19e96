"""What the functions that call scikit-learn share."""

import contextlib
import functools
import importlib
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np

from tiekit.base import checks
from tiekit.base.steps import CELLS_AT_ONCE, interruptible
from tiekit.base.types import Array
from tiekit.graph import Ranking
from tiekit.graph.labels import object_array
from tiekit.graph.ranking import largest

T = TypeVar("T")

MAX_STEPS = 2000
_LIMITING_BLAS = threading.Lock()


def sklearn(module: str) -> Any:
    """Import a part of scikit-learn."""
    return checks.require(f"sklearn.{module}", "learn")


def logistic() -> Any:
    """Return an L2 logistic regression with C = 1."""
    return sklearn("linear_model").LogisticRegression(max_iter=MAX_STEPS)


def standardized(estimator: Any) -> Any:
    """Return the estimator behind a scaler."""
    return sklearn("pipeline").make_pipeline(sklearn("preprocessing").StandardScaler(), estimator)


def fresh(estimator: Any, needs: str = "predict_proba", seed: int | None = None) -> Any:
    """Return an unfitted copy of a user's estimator; `seed` fills any unset random_state."""
    if not (hasattr(estimator, "fit") and hasattr(estimator, needs)):
        raise ValueError(f"estimator needs the methods fit and {needs}; {estimator!r} lacks one")
    copy = sklearn("base").clone(estimator, safe=False)
    if seed is not None and hasattr(copy, "get_params"):
        unset = [k for k, v in copy.get_params().items() if "random_state" in k and v is None]
        copy.set_params(**dict.fromkeys(unset, checks.seed_bits(seed) % 2**32))
    return copy


def classifier(estimator: Any, seed: int | None = None) -> Any:
    """Return a copy of the estimator, or the default: logistic regression on scaled features."""
    return fresh(standardized(logistic()) if estimator is None else estimator, seed=seed)


def fit(estimator: Any, x: Any, y: Any) -> Any:
    """Fit an estimator and return it."""
    with fitting(estimator):
        heard(lambda: estimator.fit(x, y), estimator, len(y))
    return estimator


def predict(estimator: Any, x: Any) -> Any:
    """Return a fitted estimator's prediction for each row."""
    return heard(lambda: estimator.predict(x), estimator, x.shape[0])


def chances(estimator: Any, x: Any) -> Any:
    """Return a fitted estimator's probability of each class, for each row."""
    return heard(lambda: estimator.predict_proba(x), estimator, x.shape[0])


def heard(call: Callable[[], T], estimator: Any, rows: int) -> T:
    """Make a call that puts an estimator to work on so many rows, so that Ctrl-C can leave it."""
    last = _last_step(estimator)
    # A kernel method's work grows with the pairs of rows. L-BFGS returns to Python at each pass.
    cells = rows if getattr(last, "solver", None) == "lbfgs" else rows**2
    if cells <= CELLS_AT_ONCE:
        return call()
    # Another library's learner may need the main thread, and so do joblib's settings.
    is_foreign = not str(getattr(last.fit, "__module__", "")).startswith("sklearn.")
    if is_foreign or checks.require("joblib", "learn").effective_n_jobs(None) > 1:
        return call()
    # Each thread has its own copy of these settings.
    package, openmp = checks.require("sklearn", "learn"), thread_pools().select(user_api="openmp")
    settings, limits = package.get_config(), openmp.info()

    def with_settings() -> T:
        with package.config_context(**settings), openmp.limit(limits=limits):
            return call()

    return interruptible(with_settings, cells)


@contextlib.contextmanager
def fitting(estimator: Any) -> Iterator[None]:
    """Keep a linear model to one BLAS thread: for its small products, threads mostly wait."""
    is_linear = type(_last_step(estimator)).__module__.startswith("sklearn.linear_model")
    with contextlib.ExitStack() as stack:
        # The limit is the whole process's, so only one thread may set and restore it.
        if is_linear and _LIMITING_BLAS.acquire(blocking=False):
            stack.callback(_LIMITING_BLAS.release)
            stack.enter_context(thread_pools().limit(limits=1, user_api="blas"))
        yield


@functools.cache
def thread_pools() -> Any:
    """Return the controller of the BLAS and OpenMP libraries that scikit-learn uses."""
    sklearn("linear_model")
    return checks.require("threadpoolctl", "learn").ThreadpoolController()


def _last_step(estimator: Any) -> Any:
    return estimator.steps[-1][1] if hasattr(estimator, "steps") else estimator


def shuffled_folds(folds: int, seed: int | None) -> Any:
    """Return a splitter into random folds that each keep the classes' shares."""
    state = checks.seed_bits(seed) % 2**32
    return sklearn("model_selection").StratifiedKFold(folds, shuffle=True, random_state=state)


def importance(estimator: Any, names: Sequence[str] | Array) -> Ranking:
    """Return the features by a fitted model's importances, or the size of its coefficients."""
    last = _last_step(estimator)
    values = getattr(last, "feature_importances_", None)
    if values is None and hasattr(last, "coef_"):
        values = np.abs(np.atleast_2d(last.coef_)).max(axis=0)
    if values is None or len(values) != len(names):
        return Ranking(object_array([]), np.empty(0))
    order = largest(values, len(values))
    return Ranking(object_array(names)[order], values[order])


def sparse_if_mostly_zero(x: Any) -> Any:
    """Return features such as word counts as a CSR matrix, on which a linear model is faster."""
    import scipy.sparse

    if scipy.sparse.issparse(x) or np.count_nonzero(x) > x.size / 10:
        return x
    return scipy.sparse.csr_matrix(x)


def loaded_on_use(package: str, *names: str) -> Callable[[str], Any]:
    """Return a package's __getattr__ for its transformers, which alone need scikit-learn."""

    def get(name: str) -> Any:
        if name not in names:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        sklearn("base")
        return getattr(importlib.import_module(f"{package}.transformers"), name)

    return get
