import logging

import pytest

from networks import load_network, load_network_with_report

CLEAN = "source,target,sign\na,b,1\nb,c,-1\nc,d,1\n"

SAVED_FORMS = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "mark and no header": "\ufeffa,b,1\nb,c,-1\nc,d,1",
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned with spaces": "source  target sign\n  a b   1\n  b \tc  -1\n  c d   1\n",
    "padded": CLEAN.replace(",", " , "),
    "quoted and padded": '"source" , "target" , "sign"\n"a" , "b" , 1\n"b", "c", -1\nc,d,"1" \n',
    "decimal commas": "Source;Target;Weight\na;b;0,5\nb;c;-1,25\nc;d;2\n",
    "decimal commas, no header": "a;b;0,5\nb;c;-1,25\nc;d;2,0\n",
    "decimal commas, spaces": "a b 0,5\nb c -1,25\nc d 2,0\n",
    "Excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "capitals": CLEAN.replace("source,target,sign", "SOURCE,Target, Sign "),
    "empty rows": "\n,,\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.split()),
    "title": "Who likes whom, 2020\n\n" + CLEAN,
    "padded title": "Who likes whom,,\nSpring,,\n" + CLEAN,
    "title, no header": "Who likes whom\na,b,1\nb,c,-1\nc,d,1\n",
    "columns in any order": "time,sign,to,from\n5,1,b,a\n6,-1,c,b\n7,1,d,c\n",
    "a time before the sign": "from,to,time,rating\na,b,9,3\nb,c,9,-2\nc,d,9,1\n",
    "sign beside weight": "source,target,weight,sign\na,b,2,1\nb,c,2,-1\nc,d,2,1\n",
    "pandas' index": ",source,target,sign\n0,a,b,1\n1,b,c,-1\n2,c,d,1\n",
    "R's write.table": '"from" "to" "sign"\n"1" "a" "b" 1\n"2" "b" "c" -1\n"3" "c" "d" 1\n',
    "notes": 'source,target,sign,note\na,b,1,"met,\n# twice"\nb,c,-1\nc,d,1,x\n',
    "plus and minus": "a,b,+\nb,c,-\nc,d,+\n",
    "typeset minus": "a,b,+1\nb,c,−1\nc,d,+1\n",
    "words": "source,target,sign\na,b,Ally\nb,c,OPPONENT\nc,d,ally\n",
    "words under any name": "source,target,weight,tie\na,b,1,ally\nb,c,1,opponent\nc,d,1,ally\n",
    "other words": "Student,Friend,Type\na,b,likes\nb,c,Hostile\nc,d,trust\n",
    "unknown names": CLEAN.replace("source,target", "giver,taker"),
    "SNAP": "# Nodes: 4 Edges: 3\n# FromNodeId\tToNodeId\tSign\na\tb\t1\nb\tc\t-1\nc\td\t1",
    "header as a comment": "# source target time sign\na b 5 1\nb c 5 -1\nc d 5 1\n",
    "rows numbered under #": "#\tsource\ttarget\tsign\n1\ta\tb\t1\n2\tb\tc\t-1\n3\tc\td\t1\n",
    "comment among the rows": "a b 1\n# later\nb c -1\nc d 1\n",
    "networkx's own": "a b {'time': 3, 'sign': 1}\nb c {'sign': -1}\nc d {'sign': 1}\n",
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_saved_forms_give_the_clean_network(form, save, summary):
    assert summary(save(SAVED_FORMS[form], "LINKS.CSV")) == (list("abcd"), {"a+b", "b-c", "c+d"})


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("a,b\nb,c\n", {"a b", "b c"}),
        ("source,target,weight\na,b,1\nb,c,7\nc,a,0\n", {"a b", "b c"}),
        ("source,target,sign\na,b,1\nb,c,1\n", {"a+b", "b+c"}),
        ("a,b,ally\nb,c,ally\n", {"a+b", "b+c"}),
        ("a,b,5\nb,a,-2\nb,c,1\nc,b,-3\n", {"a+b", "b-c"}),
        ("a,b,0.1\na,b,0.2\nb,a,-0.3\nb,c,1\n", {"b+c"}),
        ("source,target,time\na,b,5\nb,c,0\n", {"a b", "b c"}),
        ("person,friend\na,b\n", {"a b"}),
        ("left,right\n1,2\n", {"1 2"}),
        ("col1,col2\n1,2\n", {"1 2"}),
        ("node1,node2\na,b\n", {"a b"}),
        ("node1,node2\nnode3,node4\n", {"node1 node2", "node3 node4"}),
        ("a,b\nu,v\nb,c\n", {"a b", "u v", "b c"}),
        ("#cats,#dogs\n#dogs,#owls\n", {"#cats #dogs", "#dogs #owls"}),
        ("1,2,1\n2,3,-1\n3,1,1\n", {"1+2", "2-3", "1+3"}),
        ("1,2,3\n2,3,1\n3,1,1\n", {"1 2", "2 3", "1 3"}),
        ("1 2\t1\n2 3\t-1\n", {"1+2", "2-3"}),
        ("Our club in 2020\n1 2\n2 3\n", {"1 2", "2 3"}),
        (
            "New York\tSan Juan\nSan Juan\tLima, Peru\n",
            {"New York San Juan", "Lima, Peru San Juan"},
        ),
    ],
)
def test_links_and_their_signs(text, links, save, summary):
    assert summary(save(text, "links.txt"))[1] == links


def test_labels_stay_as_written(save, summary):
    text = 'source,target\n007,7\nNA,1e3\n=A1,7.0\n"Smith, J.",Żółć\nnull,"say ""hi"""\n'
    expected = ["007", "7", "NA", "1e3", "=A1", "7.0", "Smith, J.", "Żółć", "null", 'say "hi"']
    assert summary(save(text))[0] == expected


def test_konect_declares_its_nodes_and_signs(save, summary):
    path = save("% sym signed\n% 2 4 4\n3\t1\t1 \n1 2 1\n", "out.tribes")
    assert summary(path) == (["1", "2", "3", "4"], {"1+3", "1+2"})


def test_the_report_counts_what_was_merged_and_dropped(save):
    path = save("source,target,sign,time\na,b,1,0\nb,a,1,0\nb,c,-1,0\nc,d,1,0\nd,c,-1,0\ne,e,1,0\n")
    assert load_network_with_report(path)[1] == (
        "data.csv: read 5 nodes (2 isolated) and 2 links (1 negative) from an edge list; "
        "merged 2 repeated or reverse records; summed the signs of 1 pair whose records disagree; "
        "dropped 1 pair that summed to zero; dropped 1 self-loop; set aside the direction of "
        "1 one-way link, 33% of all (directed=True keeps it); ignored 'time'."
    )


@pytest.mark.parametrize(("one", "other"), [("Bo", "BO"), ("1", "1.0")])
def test_similar_labels_are_kept_apart_and_reported(one, other, save):
    network, report = load_network_with_report(save(f"from,to\n{one},x\ny,{other}\n"))
    assert network.size == 4
    assert f"similar labels apart, such as '{one}', '{other}'" in report


def test_the_report_is_logged_and_can_be_silenced(save, caplog):
    load_network(save(CLEAN))
    assert "4 nodes and 3 links" in caplog.text
    caplog.clear()
    with caplog.at_level(logging.ERROR, "networks"):
        load_network(save(CLEAN))
    assert not caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("# nothing\n", "only comments"),
        (",,\n,,\n", "every cell is empty"),
        ("source,target\n", "no links"),
        (CLEAN + "d", "line 5: 'd' lacks one end"),
        (CLEAN + "d,,\n", "line 5: 'd' lacks one end"),
        (CLEAN + "d,e", "line 5: this row has 2 cells"),
        ("1,2,10,1400\n2,3,10,1401\n3,4,1", "line 3: this row has 3 cells"),
        (CLEAN + "d,e,\n", "line 5: a sign or weight is missing"),
        (CLEAN + "\n\nd,e,maybe\n", "line 7: 'maybe' is not a sign"),
        (CLEAN + "d,e,inf\n", "line 5: 'inf' is not a sign"),
        (CLEAN + "d,e,0,5\n", "line 5: this row has 4 cells"),
        (CLEAN + 'd,e,"1,000"\n', "line 5: '1,000' .* thousands"),
        (CLEAN + 'd,"e,1\nf,g,1\n', "line 5: a quotation mark"),
        (CLEAN + CLEAN, "line 5: .* second network"),
        ("1,2,1\n2,3,1\n" + CLEAN, "line 3: .* links above it"),
        ("source,target,,source,target\na,b,,c,d\n", "side by side"),
        ("source,target,sign,Sign\na,b,1,-1\n", "named sign"),
        ("source,target,liking\na,b,2\nb,c,-1\n", "'liking' may be the links' signs"),
        ("source,target,tie\na,b,ally\nb,c,opponent\nc,d,aly\n", "'tie' may be"),
        ("a b\nNew York c\n", "line 2: this row has 3 cells"),
        ("1 2\n#2 3\n3 4\n", "line 2: '#2' could be a comment or a label"),
        ("Id,Label,group\n0,Ann,x\n1,Bo,y\n", "describe nodes, not links; give the edge table"),
        ("target,weight,day\na,1,Mon\nb,2,Tue\n", "which of the columns"),
        ("a,Zo\u00eb\nb,Zoe\u0308\n", "two ways that look the same"),
        ("a,Ann Lee\nb,Ann\u00a0Lee\n", "two ways that look the same"),
        ("Id,Label\nn0,Ann\nn1,Bo\n", "describe nodes"),
        ("% bip unweighted\n1 1\n1 2\n", "two-mode"),
        ("% sym unweighted\n% 3 3 3\n1 2\n", "promise 3 links"),
    ],
)
def test_faults_are_explained(content, message, save):
    with pytest.raises(ValueError, match=f"^data.csv.*{message}"):
        load_network(save(content))
