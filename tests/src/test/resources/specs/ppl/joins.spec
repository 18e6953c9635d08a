=== index joins_teams
@fields {"team": "keyword", "id": "long", "floor": "integer"}
{"team": "core", "id": 70, "floor": 1}
{"team": "web", "id": 80}
{"team": "sales", "id": 90, "floor": 3}

=== a name on both sides is shown under the right alias
source=t_people | where id = 1 | fields id, team | join left=p right=t on p.team = t.team joins_teams
---
id | team | floor | t.id | t.team
1  | core | 1     | 70   | core

=== the names of the indices are aliases
source=t_people | join on t_people.team = joins_teams.team joins_teams | where id = 3 | fields t_people.id, joins_teams.id
---
id | joins_teams.id
3  | 80

=== a bare name asks for equal values
source=t_people | join on team joins_teams as t | stats count() as n by t.id
---
n | t.id
2 | 70
2 | 80

=== a left join with a subsearch
source=t_people as p | where id < 5 | left join on p.id = o.person_id [source=t_orders | stats sum(quantity) as n by person_id] as o | fields p.id, o.n
---
id | n
1  | 5
2  | 2
3  | 11
4  | null

=== a right join
source=t_people | right join on id = person_id t_orders | where isnull(id) | fields order_id
---
order_id
106
107

=== a full join on a list of fields keeps the key of either side
source=t_people | where id > 3 | fields team, name | join type=full team joins_teams | fields name, team, id
---
name  | team  | id
Dev   | web   | 80
Emeka | ops   | null
Fumi  | null  | null
null  | core  | 70
null  | sales | 90

=== a semi join
source=t_people | semi join on id = person_id t_orders | fields id
---
id
1
2
3

=== an anti join
source=t_people | join type=anti team joins_teams | fields id
---
id
5
6

=== a cross join
source=t_people | cross join on 1 = 1 joins_teams | stats count() as n
---
n
18

=== the right side overwrites unless told not to
source=t_people | where id = 1 or id = 5 | fields id, team | join type=outer team joins_teams
---
floor | id   | team
1     | 70   | core
null  | null | ops

=== overwrite=false keeps the left values
source=t_people | where id = 1 | fields id, team | join overwrite=false team joins_teams
---
id | team | floor
1  | core | 1

=== with no list, all common fields are keys
source=t_people | join [source=joins_teams | fields team, floor] | where floor = 1 | fields id
---
id
1
2

=== max limits the matches of each row
source=t_people | join max=1 on id = person_id t_orders | fields order_id
---
order_id
101
103
104

=== max with an inequality
source=t_people | where id < 3 | join max=2 on id < person_id t_orders | fields id, order_id
---
id | order_id
1  | 103
1  | 104
2  | 104
2  | 105

=== an index joins itself, twice
source=t_people | join left=e right=m on e.manager = m.id t_people | join right=top on m.manager = top.id t_people | fields e.name, m.name, top.name
---
name | m.name | top.name
Dev  | Chloé  | Ada

=== an alias can be used again
source=t_people | join left=l right=r on l.manager = r.id t_people | join left=l right=r on l.team = r.team joins_teams | where id = 4 | fields r.id, r.name
---
r.id | r.name
80   | Chloé

=== a computed field is under its side's alias
source=t_people as p | eval next = id + 1 | join on p.next = o.person_id t_orders as o | stats count() as n
---
n
3

=== a join across clusters and pages
source=t_numbers | join n eu:t_numbers | stats count() as n
@page-size 300
---
n
1000

=== an ambiguous name is refused
source=t_people | join on id > 1 joins_teams
@error 'id' is ambiguous

=== two join types are refused
source=t_people | left join type=inner team joins_teams
@error both a left join and type=inner

=== lookup adds every other field, replacing those of the same name
source=t_people | where id = 1 or id = 5 | fields id, team | lookup joins_teams team
---
team | floor | id
core | 1     | 70
ops  | null  | null

=== lookup renames keys and outputs, and keeps the documents' metadata
source=t_orders | where order_id > 104 | lookup t_people id as person_id output name as buyer | fields order_id, buyer, _index
@ordered
---
order_id | buyer | _index
105      | Chloé | t_orders
106      | null  | t_orders
107      | null  | t_orders

=== lookup with append fills only nulls
source=t_people | where id < 3 | lookup joins_teams team append id as manager | fields id, manager
---
id | manager
1  | 70
2  | 1

=== graphlookup finds the direct links unless given a depth
source=t_people | where id = 1 or id = 4 | graphlookup t_people start=manager edge=manager-->id as bosses | fields id, bosses.name
---
id | bosses.name
1  | null
4  | Chloé

=== graphlookup tells the depth of each document
source=t_people | where id = 4 | graphlookup t_people start=manager edge=manager-->id maxDepth=5 depthField=level as bosses | fields bosses.id, bosses.level
---
bosses.id | bosses.level
[3,1]     | [0,1]

=== index joins_routes
@fields {"port": "keyword", "to": "keyword"}
{"port": "a", "to": ["b", "c"]}
{"port": "b", "to": "a"}
{"port": "c", "to": "d"}
{"port": "d"}

=== graphlookup begins a query, follows arrays and stops at cycles
graphlookup joins_routes start='b' edge=to-->port maxDepth=100 supportArray=true usePIT=true filter=(port != 'd') as reach
---
reach
[{"port":"b","to":"a"},{"port":"a","to":["b","c"]},{"port":"c","to":"d"}]

=== graphlookup goes both ways, from several values
graphlookup joins_routes start='d', 'x' edge=to<->port as near | fields near.port
---
near.port
["c","d"]

=== graphlookup in one batch
source=joins_routes | where port > 'b' | fields port | graphlookup joins_routes start=port edge=to-->port batchMode=true as reach
---
port                        | reach
[{"port":"c"},{"port":"d"}] | [{"port":"c","to":"d"},{"port":"d","to":null}]

=== a star after an alias is that side's fields
source=t_people | where id = 1 | join left=p right=t on p.team = t.team joins_teams | fields t.*
---
floor | t.id | t.team
1     | 70   | core

=== the right side of a condition can be several indices
source=t_people | where id = 1 | join left=p right=e on e.status >= 500 t_events, eu:t_events | stats count()
---
count()
4

=== an alias inside the subsearch names the right side's columns
source=t_people | where id = 2 | join left=p on p.manager = boss.id [source=t_people as boss] | fields p.name, boss.name
---
name | boss.name
Bram | Ada
