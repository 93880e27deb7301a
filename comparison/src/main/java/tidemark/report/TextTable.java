package tidemark.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Columns for the terminal. */
public final class TextTable {
    private static final int WIDEST = 60;

    private final Messages messages;
    private final String alignment;
    private final List<List<String>> rows = new ArrayList<>();

    /** @param alignment a letter for each column: {@code l} or {@code r} */
    public TextTable(Messages messages, String alignment) {
        this.messages = messages;
        this.alignment = alignment;
    }

    public TextTable header(String... keys) {
        return row(Stream.of(keys)
                .map(key -> key.isEmpty() ? "" : messages.get("column." + key))
                .toArray());
    }

    public TextTable row(Object... cells) {
        rows.add(Stream.of(cells).map(messages::text).map(Console::harmless).toList());
        return this;
    }

    /** A user's name for something, cut to a width that keeps a table readable. */
    public static String clip(String name) {
        if (name.codePointCount(0, name.length()) <= WIDEST) {
            return name;
        }
        return name.substring(0, name.offsetByCodePoints(0, WIDEST / 2)) + "…"
                + name.substring(name.offsetByCodePoints(name.length(), 1 - WIDEST / 2));
    }

    public List<List<String>> cells() {
        return rows;
    }

    public List<String> lines() {
        int[] widths = IntStream.range(0, alignment.length())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        return rows.stream()
                .map(row -> {
                    StringBuilder line = new StringBuilder();
                    for (int column = 0; column < widths.length; column++) {
                        String padding =
                                " ".repeat(widths[column] - row.get(column).length());
                        line.append("  ")
                                .append(
                                        alignment.charAt(column) == 'r'
                                                ? padding + row.get(column)
                                                : row.get(column) + padding);
                    }
                    return line.toString().stripTrailing();
                })
                .toList();
    }
}
