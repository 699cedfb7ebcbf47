"""Wiseman et al.'s search over g1's learning rate and L1 penalty, on two halves of train where they used dev."""

from corpora import Split
from experiment import Experiment, run
from models import changed
from printing import print_table, sources

import corefkit as ck
from corefkit import presets
from corefkit.resolvers import Resolver

RATES = (0.001, 0.002, 0.01, 0.02, 0.1, 0.2)
PENALTIES = (1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1)


def held_out_conll(model: Resolver, train: Split, held: Split) -> float:
    return ck.evaluate(held.documents, model.fit(train.documents).predict(held.documents)).conll


def report(experiment: Experiment, *, units: int = 64, epochs: int = 5) -> None:
    train, held = next(experiment.corpus.train.folds(2))
    step = 4 if experiment.quick else 1
    rates, penalties, scores = RATES[::step], PENALTIES[::step], {}
    for rate in rates:
        for l1 in penalties:
            g1 = presets.g1()
            scorer = changed(g1.scorer, pair_units=units)
            model = changed(g1, scorer=scorer, learner=changed(g1.learner, rate=rate, l1=l1), epochs=epochs)
            scores[rate, l1] = experiment.cache.measured(held_out_conll, experiment.sized(model), train, held)
    best_rate, best_l1 = max(scores, key=scores.__getitem__)
    print_table(
        f"Wiseman's grid search, CoNLL F1 of g1 with {units} pair units and {epochs} epochs. {sources(held.name, [0])} "
        f"Best: η = {best_rate}, λ = {best_l1:.0e}. Published, on CoNLL-2012 dev: η = 0.1, λ = 1e-06.",
        ["First-layer η", *(f"λ = {l1:.0e}" for l1 in penalties)],
        [[str(rate), *(f"{scores[rate, l1]:.2f}" for l1 in penalties)] for rate in rates],
    )


if __name__ == "__main__":
    run(report, units="the size of h_p, which is 700 in the paper", epochs="the epochs after pre-training")
