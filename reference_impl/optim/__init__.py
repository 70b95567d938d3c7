"""Optimizers, which update parameters from their gradients."""

from reference_impl.optim import lr_scheduler, swa_utils
from reference_impl.optim.adam import Adam, Adamax, AdamW, NAdam, RAdam
from reference_impl.optim.asgd import ASGD
from reference_impl.optim.lbfgs import LBFGS
from reference_impl.optim.matrices import Adafactor, Muon
from reference_impl.optim.optimizer import Optimizer
from reference_impl.optim.scaled import Adadelta, Adagrad, RMSprop, Rprop
from reference_impl.optim.sgd import SGD

__all__ = [
    "ASGD",
    "LBFGS",
    "SGD",
    "Adadelta",
    "Adafactor",
    "Adagrad",
    "Adam",
    "AdamW",
    "Adamax",
    "Muon",
    "NAdam",
    "Optimizer",
    "RAdam",
    "RMSprop",
    "Rprop",
    "lr_scheduler",
    "swa_utils",
]
