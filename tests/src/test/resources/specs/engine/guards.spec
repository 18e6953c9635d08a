# A cast fails only on rows that the steps before it let through.

=== index guard_values
@fields {"id": "long", "kind": "keyword", "s": "keyword", "n": "long"}
{"id": 1, "kind": "number", "s": "4", "n": 1}
{"id": 2, "kind": "word", "s": "many", "n": 4611686018427387904}
{"id": 3, "kind": "number", "s": "9", "n": 2}

=== index guard_kinds
@fields {"kind": "keyword", "numeric": "long"}
{"kind": "number", "numeric": 1}

=== a filter after a lookup
source=guard_values | lookup guard_kinds kind | where numeric = 1 | where cast(s as int) > 5 | fields id
---
id
3

=== a filter after a subquery
source=guard_values | where kind in [source=guard_kinds | fields kind] | where s > 5 | fields id
---
id
3

=== a filter after a window's total
source=guard_values | eventstats max(n) as most by s | where most < 10 | where cast(s as int) > 5 | fields id
---
id
3

=== a filter after dedup
source=guard_values | dedup s | where kind = 'number' | where cast(s as int) > 5 | fields id
---
id
3

=== a filter after a lenient cast
source=guard_values | eval y = s::int | where isnotnull(y) | where cast(s as int) > 5 | fields id
---
id
3

=== a cast still joins the tables of a comma
SELECT a.id FROM guard_values a, guard_kinds b WHERE a.kind = 'number' AND CAST(a.s AS INT) = b.numeric + 3
@explains join on s::integer
---
id
1

=== an aggregate's filter
SELECT SUM(CAST(s AS INT)) FILTER (WHERE kind = 'number') AS a, SUM(n + n) FILTER (WHERE kind = 'number') AS b FROM guard_values
---
a  | b
13 | 6

=== an aggregate's filter above a union
SELECT MEDIAN(CAST(s AS INT)) FILTER (WHERE kind = 'number') AS a
FROM (SELECT s, kind FROM guard_values UNION ALL SELECT kind, 'word' FROM guard_kinds) t
---
a
9

=== a window's filter
SELECT SUM(CAST(s AS INT)) FILTER (WHERE kind = 'number') OVER (ORDER BY id) AS a FROM guard_values
---
a
4
4
13

=== a case on the other side of a join
SELECT SUM(CASE WHEN k.numeric = 1 THEN CAST(v.s AS INT) END) AS a FROM guard_values v LEFT JOIN guard_kinds k ON v.kind = k.kind
---
a
13

=== index guards_clauses
@fields {"n": "long", "j": "long", "bytes": "long", "path": {"type": "keyword", "ignore_above": 16}}
@mappings {"dynamic": false}
@generate 480 {"n": ${i}, "j": ${i%240}, "bytes": ${i/240}, "path": "p${i%240}"}

=== a filter that the cluster expands past its limit on clauses is tested locally
source=guards_clauses | eventstats avg(bytes) as usual by path, j | where bytes > usual | sort - n | head 1 | fields n
---
n
479
