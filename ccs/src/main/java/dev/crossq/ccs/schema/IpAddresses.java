package dev.crossq.ccs.schema;

import inet.ipaddr.AddressStringException;
import inet.ipaddr.AddressStringParameters.RangeParameters;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import inet.ipaddr.ipv6.IPv6Address;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * IP addresses as the clusters see them: 128-bit numbers, with IPv4 mapped into IPv6. Bad input is an
 * {@link IllegalArgumentException}. Plain IPv4 does not load the address library.
 */
public final class IpAddresses {
    private static final long MAPPED_IPV4 = 0xffffL << 32;

    private IpAddresses() {}

    /** Dotted decimal for IPv4, mapped or not, and RFC 5952 for IPv6. */
    public static String canonical(String address) {
        return ipv4(address) >= 0 ? address : fromNumber(Ipv6.number(address));
    }

    public static BigInteger toNumber(String address) {
        long ipv4 = ipv4(address);
        return ipv4 >= 0 ? BigInteger.valueOf(MAPPED_IPV4 | ipv4) : Ipv6.number(address);
    }

    public static String fromNumber(BigInteger number) {
        if (number.signum() < 0 || number.bitLength() > 128) {
            throw new IllegalArgumentException(number + " is not the number of an IP address");
        }
        long low = number.longValue();
        if (number.bitLength() == 48 && low >>> 32 == 0xffff) {
            return (low >> 24 & 255) + "." + (low >> 16 & 255) + "." + (low >> 8 & 255) + "." + (low & 255);
        }
        return Ipv6.text(number);
    }

    /** The first and last address of a block such as {@code 10.0.0.0/8}. An address alone is a block of one. */
    public static List<BigInteger> range(String cidr) {
        int slash = cidr.indexOf('/');
        String address = slash < 0 ? cidr : cidr.substring(0, slash);
        int width = address.contains(":") ? 128 : 32;
        String prefix = slash < 0 ? Integer.toString(width) : cidr.substring(slash + 1);
        if (!prefix.matches("[0-9]{1,3}") || Integer.parseInt(prefix) > width) {
            throw new IllegalArgumentException("'" + cidr + "' is not a CIDR block");
        }
        BigInteger hosts =
                BigInteger.ONE.shiftLeft(width - Integer.parseInt(prefix)).subtract(BigInteger.ONE);
        BigInteger number = toNumber(address);
        return List.of(number.andNot(hosts), number.or(hosts));
    }

    /** The value of four decimal octets with no leading zeros, or -1. */
    private static long ipv4(String text) {
        long value = 0;
        int octet = -1;
        int dots = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '.' && octet >= 0) {
                value = value << 8 | octet;
                octet = -1;
                dots++;
            } else if (c >= '0' && c <= '9' && octet != 0 && octet <= 25) {
                octet = Math.max(octet, 0) * 10 + c - '0';
            } else {
                return -1;
            }
            if (octet > 255) {
                return -1;
            }
        }
        return dots == 3 && octet >= 0 ? value << 8 | octet : -1;
    }

    private static final class Ipv6 {
        private static final IPAddressStringParameters ONE_ADDRESS = new IPAddressStringParameters.Builder()
                .allowEmpty(false)
                .allowAll(false)
                .allowPrefix(false)
                .allowPrefixOnly(false)
                .allowMask(false)
                .allowSingleSegment(false)
                .allowIPv4(false)
                .allow_inet_aton(false)
                .setRangeOptions(RangeParameters.NO_RANGE)
                .toParams();

        static BigInteger number(String address) {
            try {
                if (address.contains(":")) {
                    IPAddress parsed = new IPAddressString(address, ONE_ADDRESS).toAddress();
                    return parsed.getValue();
                }
            } catch (AddressStringException e) {
                throw notAnAddress(address, e);
            }
            throw notAnAddress(address, null);
        }

        static String text(BigInteger number) {
            return new IPv6Address(number).toCanonicalString();
        }

        private static IllegalArgumentException notAnAddress(String text, @Nullable Exception cause) {
            return new IllegalArgumentException("'" + text + "' is not an IP address", cause);
        }
    }
}
