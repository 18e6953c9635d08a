=== index meta_a
@mappings {"dynamic": false}
@fields {"code": "long", "user.name": "text", "at": "date"}
@alias meta_alias
{"code": 1, "took": 5, "seen": "2026-01-05T10:00:00Z", "user": {"name": "Ada", "admin": true}}
{"code": 2, "took": [1.5], "mixed": 1}
{"code": 3, "mixed": "one"}

=== index meta_b on main, eu
@fields {"code": "keyword", "at": "date"}
{"code": "x"}

=== index metaxb
@fields {"code": "keyword"}

=== SHOW TABLES takes a LIKE pattern
SHOW TABLES LIKE 'meta_%'
@uses meta_a meta_b metaxb
@ordered
---
TABLE_CAT:keyword | TABLE_NAME:keyword | TABLE_TYPE:keyword
(local)           | meta_a             | BASE TABLE
(local)           | meta_alias         | ALIAS
(local)           | meta_b             | BASE TABLE
(local)           | metaxb             | BASE TABLE

=== a backslash makes an underscore plain
SHOW TABLES LIKE 'META\_b'
@uses meta_b metaxb
---
TABLE_CAT:keyword | TABLE_NAME:keyword | TABLE_TYPE:keyword
(local)           | meta_b             | BASE TABLE

=== a pattern that matches nothing gives no rows
SHOW TABLES LIKE meta_nothing
@uses meta_b
---
TABLE_CAT:keyword | TABLE_NAME:keyword | TABLE_TYPE:keyword

=== remote tables are listed by the names that read them
show tables like eu:meta_* | fields TABLE_CAT, TABLE_NAME
@uses meta_b
---
TABLE_CAT:keyword | TABLE_NAME:keyword
eu                | eu:meta_b

=== clusters are listed
show clusters | where CLUSTER_NAME in ('(local)', 'eu') | fields CLUSTER_NAME, LINK, CONNECTED
@needs remote
---
CLUSTER_NAME:keyword | LINK:keyword | CONNECTED:boolean
(local)              | local        | true
eu                   | linked       | true

=== describe lists objects and their members, with PPL's names for types
describe meta_a
@ordered
---
TABLE_NAME:keyword | COLUMN_NAME:keyword | TYPE_NAME:keyword | MAPPED_AS:keyword
meta_a             | at                  | timestamp         | date
meta_a             | code                | bigint            | long
meta_a             | user                | struct            | object
meta_a             | user.name           | string            | text

=== SQL filters columns by a pattern, and has its own names for types
DESCRIBE TABLES LIKE 'meta_a' COLUMNS LIKE '%e'
@uses meta_a
---
TABLE_NAME:keyword | COLUMN_NAME:keyword | TYPE_NAME:keyword | MAPPED_AS:keyword
meta_a             | code                | long              | long
meta_a             | user.name           | text              | text

=== a field has a row for each way that it is mapped
describe meta_a, meta_b, eu:meta_b | where COLUMN_NAME in ('at', 'code')
@ordered
---
TABLE_NAME:keyword        | COLUMN_NAME:keyword | TYPE_NAME:keyword | MAPPED_AS:keyword
meta_a, meta_b, eu:meta_b | at                  | timestamp         | date
eu:meta_b, meta_b         | code                | string            | keyword
meta_a                    | code                | bigint            | long

=== a sample finds unmapped fields and their likely types
describe meta_a sample=10 | where MAPPED_AS = 'unmapped' | fields COLUMN_NAME, TYPE_NAME, SAMPLED_DOCUMENTS
@ordered
---
COLUMN_NAME:keyword | TYPE_NAME:keyword | SAMPLED_DOCUMENTS:long
mixed               | string            | 2
seen                | timestamp         | 1
took                | double            | 2
user.admin          | boolean           | 1

=== a missing index cannot be described
DESCRIBE TABLES LIKE 'meta_nothing%'
@uses meta_a
@error meta_nothing
@kind NOT_FOUND

=== external data sources need a plugin
show datasources
@error SQL plugin
