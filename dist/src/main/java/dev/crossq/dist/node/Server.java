package dev.crossq.dist.node;

/** The server releases that can be started, with the Java versions that each runs on. */
public enum Server {
    OPENSEARCH_3("opensearch", "3.6.0", 21, Integer.MAX_VALUE),
    OPENSEARCH_2("opensearch", "2.19.6", 11, 23),
    /** The last of its line whose security plugin is on Maven Central. */
    OPENSEARCH_2_19_4("opensearch", "2.19.4", 11, 23),
    ELASTICSEARCH_8("elasticsearch", "8.19.21", 17, Integer.MAX_VALUE),
    ELASTICSEARCH_7("elasticsearch", "7.17.29", 11, 23);

    private final String product;
    private final String version;
    private final int oldestJava;
    private final int newestJava;

    Server(String product, String version, int oldestJava, int newestJava) {
        this.product = product;
        this.version = version;
        this.oldestJava = oldestJava;
        this.newestJava = newestJava;
    }

    public String product() {
        return product;
    }

    public String version() {
        return version;
    }

    public boolean isOpenSearch() {
        return product.equals("opensearch");
    }

    boolean runsOn(int java) {
        return java >= oldestJava && java <= newestJava;
    }

    String coordinates() {
        return "org.%s.distribution.integ-test-zip:%s:%s".formatted(product, product, version);
    }

    /** The start of the environment variables that its scripts read. */
    public String variablePrefix() {
        return isOpenSearch() ? "OPENSEARCH" : "ES";
    }

    @Override
    public String toString() {
        return (isOpenSearch() ? "OpenSearch " : "Elasticsearch ") + version;
    }
}
