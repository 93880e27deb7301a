package tidemark.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tidemark.collections.Lists;
import tidemark.io.Json;
import tidemark.report.Console;
import tidemark.report.TextTable;

/** The figures on the screen, in {@code bench.json} and in a chart. */
record BenchReport(Figures figures, int rounds) {
    private record Machine(int cores, String system, String java) {}

    private record Saved(
            int rounds,
            Machine machine,
            Map<String, Long> lines,
            List<Figures.Figure> figures,
            Map<String, Double> ratios) {}

    void write(Path out, Console console) throws IOException {
        figures.groups().forEach((title, group) -> {
            TextTable table = new TextTable(console.messages(), "ll");
            group.forEach(figure -> table.row(figure.subject(), figure.text()));
            console.result(Lists.join(List.of(title), table.lines()));
        });
        TextTable ratios = new TextTable(console.messages(), "lr");
        figures.ratios().forEach((title, value) -> ratios.row(title, String.format(Locale.ROOT, "%.2f", value)));
        if (!figures.ratios().isEmpty()) {
            console.result(Lists.join(List.of("ratios of medians"), ratios.lines()));
        }
        Machine machine = new Machine(
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name") + " " + System.getProperty("os.arch"),
                Runtime.version().toString());
        Json.write(
                out.resolve("bench.json"),
                new Saved(rounds, machine, figures.sizes(), figures.all(), figures.ratios()));
        Chart.write(out.resolve("bench.svg"), figures);
        console.result("Medians, with the least and the most. Saved as " + out.resolve("bench.json") + " and "
                + out.resolve("bench.svg"));
    }
}
