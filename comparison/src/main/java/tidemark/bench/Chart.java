package tidemark.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tidemark.io.Disk;
import tidemark.report.Console;

/** The figures as an SVG: a bar for each median, and a line from the least to the most. */
final class Chart {
    private static final int ROW = 24;
    private static final int BARS_FROM = 190;
    private static final int BARS_WIDTH = 360;

    private Chart() {}

    static void write(Path file, Figures figures) throws IOException {
        StringBuilder shapes = new StringBuilder();
        int y = 0;
        for (Map.Entry<String, List<Figures.Figure>> group : figures.groups().entrySet()) {
            if (group.getValue().size() < 2) {
                continue;
            }
            y += 2 * ROW;
            shapes.append(format("<text x='10' y='%d' font-weight='bold'>%s</text>", y - 6, text(group.getKey())));
            double scale = BARS_WIDTH
                    / group.getValue().stream()
                            .mapToDouble(Figures.Figure::most)
                            .max()
                            .orElseThrow();
            for (Figures.Figure figure : group.getValue()) {
                boolean baseline = List.of(Baselines.COURSE_SPARK, Baselines.COURSE_PYSPARK, Baselines.PLAIN_FLINK)
                        .contains(figure.subject());
                shapes.append(format(
                                "<text x='%d' y='%d' text-anchor='end'>%s</text>",
                                BARS_FROM - 10, y + 15, text(figure.subject())))
                        .append(format(
                                "<rect x='%d' y='%d' width='%.1f' height='16' fill='%s'/>",
                                BARS_FROM, y + 2, scale * figure.median(), baseline ? "#b8c0c8" : "#6ea3ef"))
                        .append(format(
                                "<path d='M%.1f,%dH%.1f' stroke='#16202a' stroke-width='2'/>",
                                BARS_FROM + scale * figure.least(), y + 10, BARS_FROM + scale * figure.most()))
                        .append(format(
                                "<text x='%.1f' y='%d'>%s</text>",
                                BARS_FROM + scale * figure.most() + 8, y + 15, figure.text()));
                y += ROW;
            }
            y -= ROW / 2;
        }
        String svg = format(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 900 %d' font-family='sans-serif' font-size='14'>",
                y + ROW);
        Disk.replace(
                file,
                text -> text.append(svg)
                        .append("<rect width='100%' height='100%' fill='#fff'/>\n")
                        .append(shapes)
                        .append("</svg>\n"));
    }

    /** A job and its sides are named by their user. */
    private static String text(String name) {
        return Console.harmless(name).replace("&", "&amp;").replace("<", "&lt;");
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency, for five calls.
    private static String format(String element, Object... values) {
        return String.format(Locale.ROOT, element, values) + "\n";
    }
}
