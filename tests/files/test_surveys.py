import pytest

from networks import load_network, load_network_with_report


@pytest.mark.parametrize(
    ("text", "nodes", "links"),
    [
        ("pupil,friend1,friend2\n1,2,3\n2,1,4\n3,1,4\n", "1234", {"1 2", "1 3", "2 4", "3 4"}),
        ("id,pick_1,pick_2,pick_3\na,b,,c\nb,NA,-\nd", "abcd", {"a b", "a c"}),
        ("id,friend1,friend2\n1,2,3.0\n2,1,\n", "123", {"1 2", "1 3"}),
        ("id,friend1,friend2\n1,2,0\n2,-9,99\n3,1,0\n", "123", {"1 2", "1 3"}),
        ("Class 5\nyear,name,First choice,Second choice\n7,a,b,c\n8,b,a,\n", "abc", {"a b", "a c"}),
        ("name,friend,friend 2\na,b,c\nb,a,\n", "abc", {"a b", "a c"}),
        ("name,friend1,friend2,enemy1\na,b,,c\nb,a,c,\n", "abc", {"a+b", "a-c", "b+c"}),
        ("name,likes,dislikes\na,b;d,c\nb,a,\n", "abdc", {"a+b", "a+d", "a-c"}),
        ('name,friends\na,"b, c"\nb,\nc,a\n', "abc", {"a b", "a c"}),
        ("ego,alter,sign\na,b|c,-1\nb,c,1\n", "abc", {"a-b", "a-c", "b+c"}),
        ("ego,alter\na,b\nc,N/A\nd,none\n", "abcd", {"a b"}),
        ("ego,alter,weight\n1,2,1\n3,-99,\n4,NA,NA\n", "1234", {"1 2"}),
        ('ego,alter\na,"b, c and d"\nb,"[\'a\']"\n', "abcd", {"a b", "a c", "a d"}),
        ("from,to,likes,dislikes\n1,2,3,2\n2,3,2,1\n", "123", {"1 2", "2 3"}),
        ("7 NA\n", "7", set()),
        ("ego_id,alter_id,alter_name\n1,2,Bo\n2,3,Cy\n", "123", {"1 2", "2 3"}),
        ("ego,alter,friend\na,b,1\na,c,0\nb,c,1\n", "abc", {"a b", "b c"}),
        ("from,to,wave,q7\na,b,2,Y\na,c,2,N\nb,c,2,\n", "abc", {"a b"}),
        ("rater,rated,q\n1,2,1\n1,3,0\n2,3,1\n", "123", {"1 2", "2 3"}),
    ],
)
def test_surveys(text, nodes, links, save, summary):
    assert summary(save(text)) == (list(nodes), links)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("from,to\nZA,NA\nBW,NA\nZA,BW\n", "NA"),
        ("from,to\nAnn,NA\nNA,Bo\n", "NA"),
        ("from,to,weight\nAnn,NA,3\n", "NA"),
        ("ego,alter\nAnn,Nan\n", "Nan"),
        ('from,to\nAnn,"Lee, Bo"\n', "Lee, Bo"),
        ("from,to\nAnn,Ann Lee\n", "Ann Lee"),
    ],
)
def test_labels_that_only_look_like_a_surveys_answers(text, label, save):
    assert label in load_network(save(text)).labels


def test_a_flag_on_a_few_of_the_pairs_is_just_another_column(save):
    text = "from,to,weekend\na,b,0\nb,c,1\nc,d,0\nd,e,1\n"
    assert load_network(save(text)).n_links == 4


def test_the_other_answers_become_attributes(save):
    path = save("name,year,friend1,friend2,house\na,7,b,c,Oak\nb,8,a,NA,\n")
    network, report = load_network_with_report(path)
    assert network.attributes == {"year": [7, 8, None], "house": ["Oak", None, None]}
    assert "took 'NA' as no answer" in report
