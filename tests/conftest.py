from experiments.running.garbage import collect_garbage_seldom

collect_garbage_seldom()
