"""What a field means: the evidence, the model that weighs it, and the names that follow."""
