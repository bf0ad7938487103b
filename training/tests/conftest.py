import torch

# Some tests fork, and OpenMP's threads do not survive that.
torch.set_num_threads(1)
