package tidemark.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import tidemark.Fixtures;
import tidemark.WarmSides;
import tidemark.job.Side;
import tidemark.report.Messages;
import tidemark.report.Screen;
import tidemark.run.Outcome;
import tidemark.run.RunFolder;
import tidemark.sides.Engines;
import tidemark.sides.Installation;
import tidemark.sides.Sides;

/** A real side that runs with another watermark must be caught. */
class WrongSideTest {
    @RegisterExtension
    static final WarmSides SIDES = new WarmSides(new Sides(
            Installation.current(),
            Engines.local(Set.of(Side.FLINK_DATASTREAM, Side.FLINK_TABLE)),
            (side, settings) ->
                    side == Side.FLINK_TABLE ? settings.withWatermarkDelay(Duration.ofMinutes(5)) : settings));

    @Test
    void endsInStatusOneNamingTheSideAndTheWindows(@TempDir Path out) throws IOException {
        Outcome outcome = SIDES.logs(out, null, Map.of());

        assertThat(outcome.verdict().status().exitCode()).isEqualTo(1);
        assertThat(new Screen(outcome, new Messages(Messages.Language.EN)).lines(out))
                .contains("DIFFER  Flink Table differs from the model.")
                .anyMatch(line -> line.matches("Window /\\w+ \\d\\d:\\d\\d–\\d\\d:\\d\\d"));
        assertThat(Fixtures.summary(out).path("differences").toString())
                .contains("\"window_start\":\"2024-01-15T08:25:00.000Z\"");
        assertThat(out.resolve(RunFolder.JUNIT)).content(UTF_8).contains("failures=\"2\"");
    }
}
