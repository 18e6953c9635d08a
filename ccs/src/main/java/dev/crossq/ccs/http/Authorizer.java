package dev.crossq.ccs.http;

import java.util.Map;

/** Gives a request the headers that prove who sends it. It is asked anew for each attempt. */
@FunctionalInterface
public interface Authorizer {
    Authorizer ANONYMOUS = call -> Map.of();

    Map<String, String> headers(Call call);
}
