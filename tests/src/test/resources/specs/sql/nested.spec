=== index nested_staff
@fields {"name": "keyword", "tags": "keyword", "projects": {"type": "nested", "properties": {"title": {"type": "keyword"},
  "year": {"type": "integer"}, "sites": {"type": "nested", "properties": {"city": {"type": "keyword"}}}}}}
{"name": "Ada", "tags": ["x", "y"], "projects": [{"title": "ingest", "year": 2020, "sites": [{"city": "Leeds"}, {"city": "Lyon"}]}, {"title": "search", "year": 2024}]}
{"name": "Bram", "tags": "x", "projects": {"title": "search", "year": 2020, "sites": {"city": "Ghent"}}}
{"name": "Chloé", "projects": []}

=== a path in FROM gives a row for each element
SELECT s.name, p.title FROM nested_staff AS s, s.projects AS p WHERE p.year = 2020
---
name:keyword | title:keyword
Ada          | ingest
Bram         | search

=== paths chain, and members need no alias
SELECT name, title, city FROM nested_staff s, s.projects p, p.sites c
---
name:keyword | title:keyword | city:keyword
Ada          | ingest        | Leeds
Ada          | ingest        | Lyon
Bram         | search        | Ghent

=== a left join keeps rows with no elements
SELECT name, COUNT(p.title) FROM nested_staff s LEFT JOIN s.projects p GROUP BY name
---
name:keyword | COUNT(p.title):long
Ada          | 2
Bram         | 1
Chloé        | 0

=== a left join of elements takes no condition
SELECT name FROM nested_staff s LEFT JOIN s.projects p ON p.year = 2020
@error LEFT JOIN with no condition

=== an element's star gives its members
SELECT c.* FROM nested_staff s JOIN s.projects p ON p.title = 'search', p.sites c
---
city:keyword
Ghent

=== UNNEST takes plain values too
SELECT name, tag FROM nested_staff, UNNEST(tags) AS t (tag)
---
name:keyword | tag:keyword
Ada          | x
Ada          | y
Bram         | x

=== elements can be joined with an index
SELECT s.name, e.id FROM nested_staff s, s.projects p, t_people e WHERE e.id = p.year - 2019
---
name:keyword | id:long
Ada          | 1
Ada          | 5
Bram         | 1

=== a path in a subquery tests one element at a time
SELECT name FROM nested_staff s WHERE EXISTS (SELECT * FROM s.projects p WHERE p.title = 'search' AND p.year = 2020)
---
name:keyword
Bram

=== nested repeats rows, keeping an object's fields together
SELECT name, nested(projects.title), nested(projects.year, projects) AS y FROM nested_staff ORDER BY nested(projects.year) DESC, name
@ordered
---
name:keyword | nested(projects.title):keyword | y:integer
Ada          | search                         | 2024
Ada          | ingest                         | 2020
Bram         | search                         | 2020

=== nested takes a star
SELECT nested(projects.sites.*) FROM nested_staff
---
nested(projects.sites.city):keyword
Leeds
Lyon
Ghent

=== nested objects stay with the object around them
SELECT nested(projects.title) AS t, nested(projects.sites.city) AS c FROM nested_staff
---
t:keyword | c:keyword
ingest    | Leeds
ingest    | Lyon
search    | Ghent

=== WHERE tests the selected object
SELECT name, nested(projects.title) AS t FROM nested_staff WHERE nested(projects.year) = 2024
---
name:keyword | t:keyword
Ada          | search

=== otherwise WHERE tests any object
SELECT name FROM nested_staff WHERE nested(projects.title) = 'search' AND nested(projects.year) = 2020
---
name:keyword
Ada
Bram

=== a condition must hold within one object
SELECT name FROM nested_staff WHERE nested(projects, projects.title = 'search' AND projects.year = 2020)
---
name:keyword
Bram

=== nested can be grouped by
SELECT nested(projects.title) AS t, COUNT(*) FROM nested_staff GROUP BY t
---
t:keyword | COUNT(*):long
ingest    | 1
search    | 2

=== an ungrouped nested field is refused
SELECT nested(projects.title), COUNT(*) FROM nested_staff GROUP BY name
@error neither grouped

=== the field must be inside the path
SELECT nested(projects.title, tags) FROM nested_staff
@error not inside 'tags'
