package dev.crossq.tests.security;

import dev.crossq.dist.node.Server;

class SecuredElasticsearchTest extends SecuredClustersTest {
    SecuredElasticsearchTest() {
        super(Server.ELASTICSEARCH_8, "read_cross_cluster");
    }
}
