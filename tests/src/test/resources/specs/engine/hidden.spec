# Values that a document holds and its index does not.
=== index hidden_args on main, eu
@fields {"id": "long", "args": {"type": "keyword", "ignore_above": 8}}
{"id": 1, "args": ["sh", "-c", "sleep-for-ever"]}
{"id": 2, "args": ["ls", "-l"]}
{"id": 3, "args": "sleep-a-while"}
{"id": 4}

=== index hidden_beside
@fields {"id": "long", "args": {"type": "keyword", "ignore_above": 8}}
{"id": 1, "args": ["sh", "sleep-for-ever"]}
{"id": 2, "args": "ls"}

=== index hidden_repeats
@fields {"id": "long", "k": "keyword"}
{"id": 1, "k": ["a", "a"]}
{"id": 2, "k": "a"}
{"id": 3, "k": "b"}

=== index hidden_sparse
@fields {"n": "long", "kind": {"type": "keyword", "ignore_above": 8}}
{"n": -1, "kind": "far-too-long-to-index"}
{"n": -2, "kind": "short"}
@generate 3000 {"n": ${i}}

=== index hidden_rollup
@fields {"service": "keyword", "n": "long"}
{"service": "cart", "n": 1, "_doc_count": 40}
{"service": "cart", "n": 3, "_doc_count": 2}
{"service": "pay", "n": 5}

=== a long element beside short ones is found
source=hidden_args | where like(args, 'sleep%') | fields id
---
id
1
3

=== and so it is on a remote whose mapping cannot be seen
source=eu:hidden_args | where args = 'sleep-for-ever' | fields id
@remote-schema remote
---
id
1

=== it has a group of its own
source=hidden_args | where id < 4 | stats count() as n by args | where like(args, 's%')
---
n | args
1 | sh
1 | sleep-a-while
1 | sleep-for-ever

=== groups under a filter see it too
source=hidden_args | where like(args, 'sleep%') | stats count() as n by id
---
n | id
1 | 1
1 | 3

=== a row never contradicts its own filter
source=hidden_beside | where not like(args, 'sleep%') | fields id
---
id
2

=== an array that only repeats one text counts as that text
source=hidden_repeats | stats count(k) as values, dc(k) as kinds
---
values | kinds
3      | 2

=== and is a duplicate of it
source=hidden_repeats | dedup k | stats count() as n
---
n
2

=== but it keeps its elements
source=hidden_repeats | eval size = mvjoin(k, '+') | stats count() as n by size
---
n | size
1 | a
1 | a+a
1 | b

=== documents that lack a keyword are read for a long value
source=hidden_sparse | stats count() as n by kind
---
n    | kind
3000 | null
1    | far-too-long-to-index
1    | short

=== under a limit they are read in order, and only as far as needed
source=hidden_sparse | where isnotnull(kind) | sort n | head 2 | fields kind
@ordered
@never-sends "size":3
---
kind
short
far-too-long-to-index

=== the limit on fetching names the field, the cause and the way out
source=hidden_sparse | stats count() by kind | sort kind
@needs pushdown opensearch
@max-fetch 100
@error kind's values over ignore_above.*--trust-index

=== Elasticsearch names the few documents that must be read
source=hidden_sparse | stats count() as n by kind | sort kind
@needs pushdown elasticsearch
@max-fetch 100
@rows 3

=== an index that is trusted is taken at its word
source=hidden_sparse | stats count() as n by kind
@needs pushdown
@approximate
@sends 1x /_search
---
n    | kind
3001 | null
1    | short

=== a document counts once, whatever its _doc_count
SELECT service, COUNT(*) AS docs, COUNT(n) AS n, COUNT(*) FILTER (WHERE n < 2) AS low FROM hidden_rollup GROUP BY service
---
service | docs | n | low
cart    | 2    | 2 | 1
pay     | 1    | 1 | 0
