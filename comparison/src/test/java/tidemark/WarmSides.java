package tidemark;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import tidemark.compare.Comparison;
import tidemark.compare.Plan;
import tidemark.intake.Batching;
import tidemark.job.Percent;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.page.Page;
import tidemark.report.Console;
import tidemark.report.Messages;
import tidemark.report.VerdictFiles;
import tidemark.run.Outcome;
import tidemark.run.RunFolder;
import tidemark.sides.Engines;
import tidemark.sides.Installation;
import tidemark.sides.Sides;

/** The three real sides, started once for all the comparisons of a test class. */
public final class WarmSides implements AfterAllCallback {
    private static final Console SILENT = new Console(
            new PrintWriter(Writer.nullWriter()),
            new PrintWriter(Writer.nullWriter()),
            new Messages(Messages.Language.EN));

    private final Sides sides;

    public WarmSides() {
        this(new Sides(
                Installation.current(), new Engines(EnumSet.allOf(Side.class), 1, null, null, Duration.ofMinutes(1))));
    }

    public WarmSides(Sides sides) {
        this.sides = sides;
    }

    public static Plan plan(Map<String, String> settings, Path input, Path zones, String pattern, Batching batching) {
        return new Plan(
                Settings.fromMap(settings),
                input,
                zones,
                pattern,
                batching,
                false,
                Percent.parse("10%"),
                null,
                false,
                null,
                null);
    }

    public Outcome logs(Path out, Path input, Map<String, String> settings) throws IOException {
        return compare(out, plan(settings, input, null, null, null));
    }

    public Outcome trips(Path out, Path input, Path zones) throws IOException {
        return compare(out, plan(Map.of("job", "trips"), input, zones, null, null));
    }

    public Outcome compare(Path out, Plan plan) throws IOException {
        try (RunFolder folder = RunFolder.claim(out)) {
            Outcome outcome = new Comparison(plan, folder, sides, SILENT).run();
            Page.write(outcome, SILENT.messages());
            VerdictFiles.write(outcome, SILENT.messages());
            return outcome;
        } catch (RuntimeException failure) {
            sides.stop();
            throw failure;
        }
    }

    @Override
    public void afterAll(ExtensionContext context) throws IOException {
        try (sides) {
            sides.speedUpNextStart(() -> {});
        }
    }
}
