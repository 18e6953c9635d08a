package dev.crossq.ccs.document;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The spellings of a {@code geo_point}: an object, GeoJSON, {@code [lon, lat]}, {@code "lat,lon"}, WKT and a geohash. */
final class GeoPoints {
    private static final String GEOHASH_DIGITS = "0123456789bcdefghjkmnpqrstuvwxyz";

    private GeoPoints() {}

    /** A point, a list of them, or null, from plain JSON. */
    static @Nullable Object of(@Nullable Object json) {
        if (json instanceof List<?> list) {
            if (list.size() >= 2 && list.get(0) instanceof Number) {
                return point(list.get(1), list.get(0));
            }
            Object points = null;
            for (Object element : list) {
                points = Values.append(points, of(element), true);
            }
            return points;
        }
        if (json instanceof Map<?, ?> object) {
            return object.containsKey("lat")
                    ? point(object.get("lat"), object.get("lon"))
                    : of(object.get(object.containsKey("geohash") ? "geohash" : "coordinates"));
        }
        return json instanceof String text ? parse(text.trim()) : null;
    }

    private static @Nullable Object parse(String text) {
        if (text.regionMatches(true, 0, "POINT", 0, 5)) {
            String[] parts =
                    text.substring(5).replace('(', ' ').replace(')', ' ').trim().split("\\s+", -1);
            return parts.length < 2 ? null : point(parts[1], parts[0]);
        }
        String[] parts = text.split(",", -1);
        return parts.length > 1 ? point(parts[0], parts[1]) : geohash(text);
    }

    /** The cell's south-west corner, which is what gets indexed. */
    private static @Nullable Object geohash(String hash) {
        double[] corner = {-180, -90};
        double[] size = {360, 180};
        for (int bit = 0; bit < 5 * Math.min(hash.length(), 12); bit++) {
            int digit = GEOHASH_DIGITS.indexOf(hash.charAt(bit / 5));
            if (digit < 0) {
                return null;
            }
            size[bit % 2] /= 2;
            corner[bit % 2] += size[bit % 2] * (digit >> (4 - bit % 5) & 1);
        }
        return hash.isEmpty() ? null : point(corner[1], corner[0]);
    }

    private static @Nullable Object point(@Nullable Object lat, @Nullable Object lon) {
        try {
            Map<String, Double> point = new LinkedHashMap<>();
            point.put("lat", Double.parseDouble(String.valueOf(lat)));
            point.put("lon", Double.parseDouble(String.valueOf(lon)));
            return point;
        } catch (NumberFormatException e) {
            return null;
        }
    }
}
