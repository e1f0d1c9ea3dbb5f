"""The scripts of /augmentation."""

from dataclasses import replace

from reglab.core.images.augmentation import Augmentation
from reglab.core.images.digits import Digits
from reglab.core.networks.settings import Training
from reglab.ui.scripts.images import IMPORT, digits_data, transform
from reglab.ui.scripts.networks import pair
from reglab.ui.scripts.source import blocks


def augmentation(digits: Digits, changes: Augmentation, training: Training) -> str:
    data = digits_data(digits)
    data = replace(data, code=[*data.code, f"transform = {transform(changes)}"])
    return pair(data, training, ["augmentation"], "augmentation", "augmentation=each_image(transform)")


def photograph(changes: Augmentation) -> str:
    return blocks(
        f"import torch\nfrom sklearn.datasets import load_sample_image\n{IMPORT}\n"
        "from torchvision.utils import save_image",
        'photo = torch.tensor(load_sample_image("flower.jpg")).permute(2, 0, 1)[:, :426:3, :639:3] / 255',
        f"transform = {transform(changes, 142, 213)}",
        'save_image([photo, *(transform(photo) for _ in range(11))], "variations.png", nrow=4)\n'
        'print("Saved variations.png")',
    )
