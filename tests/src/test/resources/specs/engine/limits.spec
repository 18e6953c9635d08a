# An index may set its limits lower than usual.

=== index limits_rows on main, eu
@settings {"max_terms_count": 3, "max_regex_length": 5, "max_docvalue_fields_search": 1, "max_inner_result_window": 1}
@fields {"n": "long", "m": "long", "k": "keyword"}
@generate 12000 {"n": ${i}, "m": ${i%10}, "k": "key${i%4}"}

=== a list goes in parts
source=limits_rows | where n in (1, 2, 3, 4, 5, 6, 7) | stats count() as rows, count(eval(m in (1, 2, 3, 4))) as low
@sends {"terms":{"n":[4,5,6]}}
---
rows | low
7    | 4

=== so does a list for a remote index, whose settings cannot be seen
source=eu:limits_rows | where n in (1, 2, 3, 4, 5, 6, 7) and n > 5 | fields n
---
n
6
7

=== and the keys of a join
source=limits_rows | where n < 5 | fields n | join n [source=limits_rows] | stats sum(m) as total
---
total
10

=== a long pattern is tested locally
source=limits_rows | where like(k, 'key1%') | stats count() as rows
---
rows
3000

=== the first documents of each group
source=limits_rows | sort - n | dedup 2 k | stats sum(n) as total
---
total
95964

=== a long scan of several fields
source=limits_rows | streamstats sum(m) as running by k | stats max(running) as most, max(n) as last
---
most  | last
15000 | 11999
