package tidemark.cli;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tidemark.cli.options.OutputOptions;
import tidemark.cli.options.VersionOptions;
import tidemark.installation.EngineFolder;
import tidemark.installation.EngineVersion;
import tidemark.installation.Installation;
import tidemark.installation.Preparation;
import tidemark.job.Side;
import tidemark.report.Console;
import tidemark.verdict.Status;

@Command(
        name = "fetch",
        description =
                "Fetch both engines now, through your Maven settings, and print the folder of each. Any other command fetches what it needs.",
        footer = {"", "Exit status: 0 fetched, 2 not."})
public final class FetchCommand implements Callable<Integer> {
    @Option(
            names = "--bundle",
            description = "Put them in Tidemark's own folder. A copy of that then runs with no network.")
    boolean bundle;

    @Mixin
    VersionOptions versions;

    @Mixin
    OutputOptions output;

    @Override
    public Integer call() throws IOException {
        Console console = output.console();
        Installation installation = Installation.current();
        Preparation notes = VersionOptions.notesOn(console);
        for (Side.Engine engine : Side.Engine.values()) {
            EngineVersion version =
                    EngineVersion.of(installation, engine, versions.byEngine().get(engine));
            EngineFolder folder = bundle
                    ? EngineFolder.fetched(installation.bundledEngines(), version, notes)
                    : EngineFolder.of(installation, version, notes);
            console.result(List.of(version + ": " + folder.path()));
        }
        return Status.AGREE.exitCode();
    }
}
