# One field, mapped as a long, as a keyword and not at all.
=== index insist_long
@mappings {"dynamic": false, "properties": {"id": {"type": "long"}, "code": {"type": "long"}}}
{"id": 1, "code": 200, "user": {"name": "ann"}}
{"id": 2, "code": 404}

=== index insist_keyword
@mappings {"dynamic": false, "properties": {"id": {"type": "long"}, "code": {"type": "keyword"}}}
{"id": 3, "code": "200"}
{"id": 4, "code": "n/a"}

=== index insist_none on main, eu
@mappings {"dynamic": false, "properties": {"id": {"type": "long"}}}
{"id": 5, "code": 200, "user.name": "bo"}
{"id": 6, "code": ["7", 200]}
{"id": 7, "code": "none"}
{"id": 8}

=== mapped as the type, the filter is pushed down as if INSIST were absent
FROM insist_long | INSIST code::LONG | WHERE code == 200 | KEEP id
@sends {"term":{"code":200}}
@explains The cluster does all the work
@no-warnings
---
id
1

=== mapped as a keyword, the value is cast
FROM insist_keyword | INSIST code::LONG | WHERE code == 200 | KEEP id, code
@never-sends "term"
@warning ^1 value of code could not be converted to long
---
id | code:long
3  | 200

=== unmapped, it is read from the source
FROM insist_none | INSIST code::LONG | WHERE code == 200 | KEEP id, code
@never-sends "term"
@explains search insist_none for .*code
@warning ^1 value of code
---
id | code
5  | 200
6  | [7,200]

=== in one pattern, the mapped index keeps its pushdown
FROM insist_* | INSIST code::LONG | WHERE code == 200 | KEEP id
@sends 1x {"term":{"code":200}}
@sends 3x /_search
@warning ^2 values of code
---
id
1
3
5
6

=== the long form has the same plan
FROM insist_* | EVAL code = CASE(IS_MAPPED("code"), code, EXTRACT_FROM_SOURCE("code"))::LONG | WHERE code == 200 | STATS n = COUNT(*)
@sends 1x {"term":{"code":200}}
---
n
4

=== stacked, and after other commands
FROM insist_long, eu:insist_none | WHERE id < 6 | INSIST user.name | SORT id DESC | INSIST code::LONG | WHERE code == 200 | KEEP id, user.name
@sends {"term":{"code":200}}
@ordered
---
id | user.name
5  | bo
1  | ann

=== a conflict names both indices and the cast
FROM insist_* | WHERE code == 200
@error keyword in insist_keyword but long in insist_long.*code::

=== a conflict is text under the star
FROM insist_keyword, insist_long | WHERE id < 2
---
code:text | id
"200"     | 1

=== an unknown field suggests INSIST
FROM insist_none | WHERE code == 200
@error unknown field 'code'.*INSIST code

=== in SQL
SELECT id, IS_MAPPED('code') AS mapped FROM `insist_long,insist_none` WHERE EXTRACT_FROM_SOURCE('code') = '200'
---
id | mapped
1  | true
5  | false
6  | false
