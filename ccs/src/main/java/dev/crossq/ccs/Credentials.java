package dev.crossq.ccs;

import org.jspecify.annotations.Nullable;

/** How requests are authenticated. No secret shows in {@code toString}. */
public sealed interface Credentials {
    record None() implements Credentials {}

    record Basic(String user, String password) implements Credentials {
        @Override
        public String toString() {
            return "Basic[" + user + "]";
        }
    }

    record ApiKey(String key) implements Credentials {
        @Override
        public String toString() {
            return "ApiKey";
        }
    }

    record Bearer(String token) implements Credentials {
        @Override
        public String toString() {
            return "Bearer";
        }
    }

    /** SigV4 with the SDK's default chain. What is null is taken from the environment or the host name. */
    record Aws(
            @Nullable String region,
            @Nullable String service,
            @Nullable String profile) implements Credentials {}
}
