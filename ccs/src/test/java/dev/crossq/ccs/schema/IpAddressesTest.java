package dev.crossq.ccs.schema;

import static org.junit.jupiter.api.Assertions.*;

import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;

class IpAddressesTest {
    @Test
    void spellingsHaveOneCanonicalForm() {
        assertEquals("10.0.0.255", IpAddresses.canonical("10.0.0.255"));
        assertEquals("10.0.0.1", IpAddresses.canonical("::ffff:10.0.0.1"));
        assertEquals("2001:db8::1", IpAddresses.canonical("2001:0DB8:0:0:0:0:0:1"));
        assertEquals("::", IpAddresses.fromNumber(BigInteger.ZERO));
    }

    @Test
    void blocksHaveAFirstAndLastAddress() {
        assertEquals(
                List.of("10.1.0.0", "10.1.255.255"),
                IpAddresses.range("10.1.2.3/16").stream()
                        .map(IpAddresses::fromNumber)
                        .toList());
        assertEquals(
                List.of("ff00::", "ff00::ff"),
                IpAddresses.range("ff00::/120").stream()
                        .map(IpAddresses::fromNumber)
                        .toList());
        assertThrows(IllegalArgumentException.class, () -> IpAddresses.range("10.0.0.0/33"));
    }

    @Test
    void anythingElseIsRefused() {
        for (String bad : List.of(
                "", "1.2.3", "1.2.3.256", "1.2.3.4.5", "01.2.3.4", "1..2.3", "::*", "::1/8", "host", "1::2::3")) {
            assertThrows(IllegalArgumentException.class, () -> IpAddresses.toNumber(bad), bad);
        }
    }
}
