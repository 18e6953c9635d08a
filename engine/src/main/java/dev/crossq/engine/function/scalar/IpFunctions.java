package dev.crossq.engine.function.scalar;

import dev.crossq.ccs.schema.IpAddresses;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.type.Scalar;
import java.util.List;

/** Functions on IPv4 and IPv6 addresses. */
public final class IpFunctions {
    private IpFunctions() {}

    public static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.scalar("cidrmatch", "cidr_match")
                        .summary("Whether an address lies in any of the blocks.")
                        .example("cidrmatch('10.1.2.3', '10.0.0.0/8')", "true")
                        .example("cidrmatch('2001:db8::1', '10.0.0.0/8', 'fe80::/10')", "false")
                        .build(
                                "address: ip, blocks: string... -> boolean",
                                (call, in) -> Exprs.or(in.stream()
                                        .skip(1)
                                        .map(block -> isWithin(in.get(0), block))
                                        .toList()))
                        .build("block: string, address: ip -> boolean", (call, in) -> isWithin(in.get(1), in.get(0))),
                FunctionEntry.scalar("ip_prefix")
                        .summary(
                                "The first address of an address's block, given the length of the prefix for IPv4 and for IPv6.")
                        .example("ip_prefix('10.1.2.3', 24, 64)", "10.1.2.0")
                        .java(
                                "address: ip, v4: long, v6: long -> ip",
                                in -> bound(
                                        in.string(0) + "/"
                                                + in.integer(in.string(0).contains(":") ? 2 : 1),
                                        0)),
                FunctionEntry.scalar("ip", "to_ip")
                        .summary("Text as an address, which compares and sorts by its number.")
                        .example("ip('2001:0db8:0:0::1')", "2001:db8::1")
                        .build("address: ip -> ip", (call, in) -> in.get(0)));
    }

    private static Expr isWithin(Expr address, Expr block) {
        return Routines.IN_RANGE.call(Scalar.BOOLEAN, address, bound(block, 0), bound(block, 1));
    }

    private static Expr bound(Expr block, int end) {
        return Exprs.valueOf(block) instanceof String text
                ? new Expr.Literal(bound(text, end), Scalar.IP)
                : Routine.java("block_bound " + end, in -> bound(in.string(0), end))
                        .call(Scalar.IP, block);
    }

    private static String bound(String block, int end) {
        try {
            return IpAddresses.fromNumber(IpAddresses.range(block.strip()).get(end));
        } catch (IllegalArgumentException e) {
            throw QueryException.invalid(
                    null,
                    "'" + block + "' is not a block of addresses",
                    "write one such as 10.0.0.0/8 or 2001:db8::/32");
        }
    }
}
