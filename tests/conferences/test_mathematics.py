"""Each source against an example worked by hand."""

import numpy as np
import pytest
from pytest import approx
from scipy.sparse import csr_array

from ranking.tuners import text, topics
from ranking.tuners.coauthors import Network, code_rows, person_key
from ranking.tuners.distance import haversine, preference
from ranking.tuners.gazetteer import gazetteer
from ranking.tuners.popularity import author_popularity
from ranking.tuners.profiles import Crowd, Lens, membership
from ranking.tuners.scales import scaled


def matrix(rows):
    return csr_array(np.array(rows, np.float32))


def test_sources_of_any_size_come_to_one_scale():
    assert scaled(np.array([0.01, 0.04, np.nan, -3])) == approx([0.25, 1, 0, 0])
    assert scaled(np.array([100, 400])) == approx([0.25, 1])
    assert scaled(np.zeros(2)) == approx([0, 0])


def test_a_row_that_matches_itself_does_not_flatten_the_others():
    assert scaled(np.array([1.0, 0.2, 0.1]), [0]) == approx([1, 1, 0.5])


def test_shared_terms_sum_to_the_cosine():
    shared = text.shared_terms(np.array([3.0, 4, 0]), np.array([2.0, 2, 1]))
    assert shared == [(1, approx(8 / 15)), (0, approx(6 / 15))]


def test_document_frequency_is_bounded_at_one_and_fifty_in_a_hundred():
    people = np.arange(200)[:, None] < np.array([1, 2, 100, 101, 200])
    assert text.within_bounds(matrix(people)).tolist() == [False, True, True, False, False]


def test_people_are_compared_on_the_bounded_terms_only():
    lens = Lens(np.array([True, True, False]), np.zeros((0, 3), np.float32))
    block = lens.profiles(matrix([[4, 3, 90], [0, 0, 5]]), [1, 2], [(), ()])
    cosines = Crowd([block], np.arange(2)).cosines(np.array([3, 4, 70], np.float32), lens)
    assert cosines == approx([24 / 25, 0])


def test_topics_are_found_and_mixtures_overlap():
    fitted = topics.fit_topics(matrix([[1, 1, 0, 0], [2, 2, 0, 0], [0, 0, 1, 1], [0, 0, 3, 3]]))
    shares = topics.topic_shares(
        matrix([[1, 1, 0, 0], [1, 1, 3, 3], [0, 0, 2, 2], [0] * 4]), fitted
    )
    assert topics.overlap(shares, shares[0]) == approx([1, 0.25, 0, 0], abs=1e-3)


def test_author_popularity_is_a_mean_of_means():
    # The authors' means are (6 + 2) / 2 = 4 and 2. The last talk has no author.
    authorship = membership([[0], [0, 1], []], 2)
    assert author_popularity(authorship, np.array([6, 2, 9], np.float32)) == approx([4, 3, 0])


def test_shorter_paths_and_more_shared_coauthors_score_higher():
    # The reader, 1, wrote with 2 and 3; 4 with both of them; 5 with one; 6 with 5; 7 with nobody.
    graph = Network(np.arange(2, 8), code_rows([{1}, {1}, {2, 3}, {3}, {5}, set()]))
    reach = graph.reach(1, np.array([2, 3, 99]))
    assert reach.closeness[graph.nodes] == approx([1, 1, 1 / 2 + 1 / 3, 1 / 2 + 1 / 4, 1 / 3, 0])
    assert graph.codes[graph.path(reach, graph.nodes[4], np.ones(7))].tolist() == [3, 5, 6]


def test_distances():
    kilometres = haversine([[0, 90], [0, 0], [0, 180], [np.nan, np.nan]], [0, 0])
    assert kilometres[:3] == approx([10_007.5, 0, 20_015.1], abs=0.1)
    assert haversine([51.5074, -0.1278], [48.8566, 2.3522]) == approx(343.6, abs=0.1)
    assert scaled(preference(kilometres, far=True)) == approx([0.5, 0, 1, 0])
    assert scaled(preference(kilometres, far=False)) == approx([0.13, 1, 0, 0], abs=1e-3)


def test_names_are_the_same_without_accents_and_middle_initials():
    assert person_key("Müller, Ada B.") == person_key("ADA MULLER") != person_key("A. Muller")


@pytest.mark.parametrize(
    ("affiliation", "town", "country"),
    [
        ("Lab, Cambridge, United States", "Cambridge", "United States"),
        ("Lab, Cambridge, UK", "Cambridge", "United Kingdom"),
        ("Lab, Paris, TX", "Paris", "United States"),
        ("Lab, Seoul, Korea, Republic of", "Seoul", "South Korea"),
        ("Lab, Singapore, Singapore", "Singapore", "Singapore"),
        ("Lab, Nowhereville, France", "", "France"),
        ("Kyoto University", "Kyoto", "Japan"),
        ("TU Wien", "Vienna", "Austria"),
        ("University of Washington", "", ""),
        ("University of Cambridge", "", ""),
        ("Mila", "", ""),
        ("", "", ""),
    ],
)
def test_the_gazetteer_gives_no_place_when_in_doubt(affiliation, town, country):
    place = gazetteer().place(affiliation)
    assert (place.town, place.country, place.latitude is None) == (town, country, not town)
