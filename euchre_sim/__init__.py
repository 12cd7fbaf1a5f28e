"""euchre-sim settles Euchre arguments with evidence. `__init__.pyi` lists its whole public API."""

import sys
import warnings

import lazy_loader

__version__ = "1.2.0"

if sys.platform == "darwin":  # Apple's BLAS sets floating-point flags in sound products, and NumPy reports them
    warnings.filterwarnings("ignore", ".* encountered in (matmul|dot)", RuntimeWarning, module=r"euchre_sim\.")

# Each name loads on first use, so that `--help` and the workers import nothing they don't need.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
