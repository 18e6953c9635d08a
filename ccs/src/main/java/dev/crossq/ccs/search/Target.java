package dev.crossq.ccs.search;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Indices on one connection that a single request can search. */
public final class Target {
    private final SearchScope scope;
    private final Function<Set<String>, List<SearchScope>> naming;
    private final List<SearchScope> patterns;

    /**
     * @param naming gives the scopes that search just the named ones of the scope's indices, by name where they can
     * @param patterns see {@link #patterns}
     */
    public Target(SearchScope scope, Function<Set<String>, List<SearchScope>> naming, List<SearchScope> patterns) {
        this.scope = scope;
        this.naming = naming;
        this.patterns = patterns;
    }

    public SearchScope scope() {
        return scope;
    }

    /** The index expression, for people. */
    public String name() {
        return scope.name();
    }

    /** Its indices, as {@code _index} shows them. */
    public List<String> indices() {
        return scope.indices().stream().map(index -> indexName(index.name())).toList();
    }

    /** What {@code _index} shows for an index that this target's responses call {@code reported}. */
    public String indexName(String reported) {
        return scope.prefix() + reported;
    }

    /**
     * The patterns that its indices were listed from, if the list may be short. OpenSearch leaves an unavailable index out of
     * {@code _field_caps}, and only a search of the pattern shows that.
     */
    public List<SearchScope> patterns() {
        return patterns;
    }

    /** Just these of its indices. That takes several targets if their names do not fit one request. */
    public List<Target> only(Collection<SearchScope.Index> some) {
        return naming.apply(some.stream().map(SearchScope.Index::name).collect(Collectors.toSet())).stream()
                .map(this::over)
                .toList();
    }

    /** A target for each of its clusters. */
    public List<Target> byCluster() {
        return scope.byCluster().keySet().stream()
                .map(cluster -> over(scope.only(Set.of(cluster))))
                .toList();
    }

    /** The same indices, searched in another way. */
    public Target over(SearchScope part) {
        return new Target(part, naming, patterns);
    }
}
