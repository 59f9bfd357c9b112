"""scikit-learn's side of the feature jobs. It reads one command to a line, and ends each reply with "done"."""

import sys

import numpy as np
import pyarrow.parquet as pq
from joblib import Parallel, delayed
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OrdinalEncoder, StandardScaler
from threadpoolctl import threadpool_limits

job, path, threads, components = sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4])


def read(name):
    return pq.read_table(path, columns=[name]).column(0).combine_chunks()


def names(prefix):
    return [name for name in pq.read_schema(path).names if name.startswith(prefix)]


def as_integers(strings):
    """Hexadecimal strings as the integers that they spell, which sort alike and encode far faster."""
    coded = strings.dictionary_encode()
    return np.array([int(text, 16) for text in coded.dictionary.to_pylist()], np.uint32)[coded.indices.to_numpy()]


def log_of_count(column):
    """One column at a time, so that every thread has work."""
    steps = make_pipeline(
        SimpleImputer(strategy="constant", fill_value=0),
        FunctionTransformer(lambda values: np.log1p(np.maximum(values, 0, out=values), out=values)),
    )
    return steps.fit_transform(column[:, None])[:, 0]


def number_by_frequency(column):
    """OrdinalEncoder numbers in sorted order and has no other, so NumPy renumbers."""
    codes = OrdinalEncoder(dtype=np.int32).fit_transform(column[:, None])[:, 0]
    order = np.argsort(-np.bincount(codes), kind="stable")
    return np.argsort(order).astype(np.int32)[codes]


def load_criteo():
    work = [(log_of_count, read(name).to_numpy(zero_copy_only=False).astype(float)) for name in names("i")]
    work += [(number_by_frequency, as_integers(read(name))) for name in names("c")]
    return lambda: Parallel(threads, backend="threading")(delayed(step)(column) for step, column in work)


def load_pca():
    readings = np.column_stack([read(name).to_numpy() for name in names("x")])
    steps = make_pipeline(StandardScaler(), PCA(components, svd_solver="covariance_eigh", copy=False))
    return lambda: steps.fit_transform(readings).T


threadpool_limits(threads)
for command in map(str.strip, sys.stdin):
    if command == "load":
        buckets, run = read("bucket").to_numpy(), {"criteo": load_criteo, "pca": load_pca}[job]()
    elif command == "run":
        features = run()
    elif command == "sum":
        sums = [np.bincount(buckets, np.abs(feature)) for feature in features]
        np.savetxt(sys.stdout, np.column_stack(sums), fmt="%.17g")
    elif command == "free":
        del features
    print("done", flush=True)
