"""Elections under tampered polls (doi:10.1155/2022/4010945), a calibrated reconstruction."""
