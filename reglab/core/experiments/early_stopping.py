"""One plain network, measured at every epoch, so that any stopping rule can be tried on it afterwards."""

from ..networks.jobs import Job
from ..networks.results import Run
from ..networks.settings import Recipe, Training
from ..networks.training import train_jobs
from ..progress import Progress, unwatched
from ..shapes import Task
from .pictures import pictured, probe


def every_epoch(task: Task, training: Training, progress: Progress = unwatched) -> Run:
    job = Job(task.dataset(), [Recipe()], training, probe=probe(task))
    return pictured(train_jobs([job], progress)[0][0])
