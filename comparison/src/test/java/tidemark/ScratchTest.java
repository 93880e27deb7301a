package tidemark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.installation.Installation;
import tidemark.io.Disk;

class ScratchTest {
    @TempDir
    Path folder;

    @TempDir
    Path temporary;

    @Test
    void theNextCommandDeletesWhatAKilledOneLeftAndNothingOfOneThatRuns() throws Exception {
        Path trips = Files.writeString(folder.resolve("trips.csv"), "PULocationID,total_amount\n1,5\n2,7\n");
        Path foreign = Files.writeString(temporary.resolve("notes.txt"), "not ours");
        try (Cli.Running replay = Cli.start(command(
                "simulate",
                "trips",
                "--from",
                trips,
                "--lines",
                1,
                "--interval",
                "1h",
                "--out",
                folder.resolve("out")))) {
            replay.await(() -> !Disk.visible(folder.resolve("out")).isEmpty());
            Cli.finish(command("--version")).expect(0);
            assertThat(Disk.tree(temporary)).map(Disk::name).anyMatch(name -> name.startsWith("libduckdb"));

            replay.signal("KILL");
            replay.end();
        }

        Cli.finish(command("--version")).expect(0);

        assertThat(Disk.list(temporary)).containsExactly(foreign);
    }

    private ProcessBuilder command(Object... arguments) throws IOException {
        ProcessBuilder command = Cli.process(Installation.current().launcher(), List.of(arguments));
        command.environment().put("TMPDIR", temporary.toString());
        return command;
    }
}
