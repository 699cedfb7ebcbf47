import runpy
from pathlib import Path

RECIPE = Path(__file__).parents[2] / "examples" / "bundled" / "front_end.py"


def test_it_trains_on_the_commercial_genres_alone(data):
    documents = runpy.run_path(str(RECIPE))["training_documents"](data)
    genres = "academic bio conversation court interview news speech textbook vlog voyage"
    assert {document.id.split("_")[1] for document in documents} == set(genres.split())
    assert all(document.mentions and document.entity_types and document.clusters for document in documents)
