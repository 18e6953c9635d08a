# Values that an index holds and a hit leaves out, on remotes that have no twin to say so.

=== index omitted_copies on eu, old
@fields {"id": "long", "a": {"type": "keyword", "copy_to": ["all", "prose", "both", "o.all"]},
  "b": {"type": "keyword", "copy_to": "all"}, "all": "keyword", "n": {"type": "long", "copy_to": "m"}, "m": "long",
  "prose": "text", "both": {"type": "text", "fields": {"keyword": {"type": "keyword"}}},
  "o": {"properties": {"all": {"type": "keyword"}}}}
{"id": 0}
{"id": 1, "a": "x", "n": 3}
{"id": 2, "b": "y", "all": "own", "m": 4}

=== the target of copy_to has the copied values
source=*:omitted_copies | sort _cluster, id | fields id, all, m, both, o
@ordered
@page-size 2
---
id | all         | m    | both | o
0  | null        | null | null | null
1  | x           | 3    | x    | {"all":"x"}
2  | ["own","y"] | 4    | null | null
0  | null        | null | null | null
1  | x           | 3    | x    | {"all":"x"}
2  | ["own","y"] | 4    | null | null

=== a row does not contradict its filter
source=eu:omitted_copies | where all = 'y' or m = 3 | fields id, all, m
---
id | all         | m
1  | x           | 3
2  | ["own","y"] | 4

=== copied text that has no doc values is an error
source=eu:omitted_copies | fields id, prose
@error cannot read field prose.*copy_to

=== it is not where no row has any
source=eu:omitted_copies | where id = 2 | fields id, prose
@needs pushdown
---
id | prose
2  | null

=== index omitted_source on eu, old
@mappings {"_source": {"excludes": ["n", "t", "o.k", "body", "place"]}}
@fields {"id": "long", "n": "float", "t": {"type": "date", "format": "dd/MM/yyyy"}, "body": "text", "place": "geo_point",
  "o": {"properties": {"k": {"type": "keyword"}, "j": {"type": "long"}}}}
{"id": 0, "n": 0.1, "t": "02/03/2024", "o": {"k": "v", "j": 1}, "body": "words", "place": "1,2"}

=== fields that _source excludes come from doc values
source=*:omitted_source | fields n, t, o
---
n   | t                   | o
0.1 | 2024-03-02 00:00:00 | {"j":1,"k":"v"}
0.1 | 2024-03-02 00:00:00 | {"j":1,"k":"v"}

=== excluded text is an error
source=old:omitted_source | fields body
@error cannot read field body.*_source

=== so is an excluded point
source=eu:omitted_source | fields place
@error cannot read field place

=== index omitted_dotted on eu, old
@fields {"o": {"properties": {"a": {"type": "long"}, "n": {"type": "long"}, "k": {"type": "keyword"}, "t": {"type": "text"}}}}
{"o": {"a": 1}, "o.n": [5, 2], "o.k": ["z", "a", "z"], "o.t": "words"}

=== dotted keys beside their object are read as stored
source=*:omitted_dotted | fields o.n, o.k, o.t
---
o.n   | o.k           | o.t
[5,2] | ["z","a","z"] | words
[5,2] | ["z","a","z"] | words
