"""What the runs say: tables worked out from a sweep's folder, in bounded memory."""
