package tidemark.course.logs.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tidemark.report.TextTable;

/** The page's sentences and names. They repeat a lot, so its rows hold their places in this one list. */
final class Texts {
    private static final int LONGEST_NAME = 200;

    private final Map<String, Integer> places = new LinkedHashMap<>();

    int place(String text) {
        return places.computeIfAbsent(text, unseen -> places.size());
    }

    List<Integer> places(List<String> sentences) {
        return sentences.stream().map(this::place).toList();
    }

    /** One that is cut is still told from any other. */
    int name(String endpoint) {
        return place(
                endpoint.length() <= LONGEST_NAME
                        ? endpoint
                        : TextTable.clip(endpoint) + " #" + Integer.toHexString(endpoint.hashCode()));
    }

    Set<String> all() {
        return places.keySet();
    }
}
