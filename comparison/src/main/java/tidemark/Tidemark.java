package tidemark;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;
import tidemark.bench.BenchCommand;
import tidemark.bench.Part;
import tidemark.cli.CompareCommand;
import tidemark.cli.ExplainCommand;
import tidemark.cli.FetchCommand;
import tidemark.cli.HuntCommand;
import tidemark.cli.NewCommand;
import tidemark.cli.ScenarioCommand;
import tidemark.cli.ShrinkCommand;
import tidemark.cli.SimulateCommand;
import tidemark.cli.options.JobOptions;
import tidemark.cli.options.SidesHost;
import tidemark.course.logs.cli.CompareLogsOptions;
import tidemark.course.logs.cli.ExplainLogsOptions;
import tidemark.course.logs.model.Window;
import tidemark.course.trips.TripOptions;
import tidemark.errors.Causes;
import tidemark.errors.Refusal;
import tidemark.installation.Installation;
import tidemark.installation.Preparation;
import tidemark.intake.files.Reading;
import tidemark.io.Disk;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.Mode;
import tidemark.notation.Durations;
import tidemark.notation.Names;
import tidemark.notation.Percent;
import tidemark.report.Console;
import tidemark.report.Messages;
import tidemark.run.job.Exercise;
import tidemark.run.job.Jobs;
import tidemark.sides.Engines;
import tidemark.verdict.Status;

/** The command line. */
@Command(
        name = "tidemark",
        description =
                "Runs one streaming job on Spark, Flink DataStream and Flink Table, and proves the results identical.",
        footer = {"", "Exit status: 0 agree, 1 differ, 2 could not tell."},
        mixinStandardHelpOptions = true,
        versionProvider = Tidemark.Version.class,
        sortOptions = false,
        showDefaultValues = true,
        usageHelpWidth = 100,
        scope = ScopeType.INHERIT)
public final class Tidemark implements SidesHost {
    private final SidesHost host;

    private Tidemark(SidesHost host) {
        this.host = host;
    }

    @Override
    public Status run(Engines engines, Preparation preparation, Work work) throws IOException {
        return host.run(engines, preparation, work);
    }

    public static int run(PrintWriter out, PrintWriter err, SidesHost host, String... arguments) {
        List<JobOptions> options = List.of(new TripOptions(), new CompareLogsOptions());
        Jobs jobs =
                new Jobs(options.stream().map(tp -> tp.exercise(Reading.USUAL)).toList());
        CommandLine commands = new CommandLine(new Tidemark(host))
                .addSubcommand(CompareCommand.with(options))
                .addSubcommand(new NewCommand(jobs))
                .addSubcommand(new ShrinkCommand(jobs))
                .addSubcommand(new SimulateCommand(options, jobs.usual()))
                .addSubcommand(new ScenarioCommand(jobs))
                .addSubcommand(ExplainCommand.with(jobs, new ExplainLogsOptions()))
                .addSubcommand(new HuntCommand(jobs))
                .addSubcommand(new CheckCommand())
                .addSubcommand(new FetchCommand())
                .addSubcommand(new BenchCommand())
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .registerConverter(Exercise.class, parsedBy(jobs::parse))
                .registerConverter(Path.class, parsedBy(Disk::path))
                .registerConverter(Mode.class, parsedBy(name -> Names.parse(Mode.class, name)))
                .registerConverter(Clock.class, parsedBy(name -> Names.parse(Clock.class, name)))
                .registerConverter(
                        Messages.Language.class, parsedBy(name -> Names.parse(Messages.Language.class, name)))
                .registerConverter(Part.class, parsedBy(name -> Names.parse(Part.class, name)))
                .registerConverter(Idleness.class, parsedBy(Idleness::parse))
                .registerConverter(Percent.class, parsedBy(Percent::parse))
                .registerConverter(Window.class, parsedBy(Window::parse))
                .registerConverter(Duration.class, parsedBy(Durations::parse))
                .setParameterExceptionHandler((mistake, all) -> usage(err, mistake))
                .setExecutionExceptionHandler((failure, command, parsed) -> fail(err, failure));
        try {
            return commands.execute(arguments);
        } catch (VirtualMachineError | LinkageError failure) {
            return fail(err, failure);
        }
    }

    private static int usage(PrintWriter err, ParameterException mistake) {
        CommandLine command = mistake.getCommandLine();
        if (command.getParent() == null && !(mistake instanceof UnmatchedArgumentException)) {
            command.usage(err);
        } else {
            err.println("tidemark: " + Console.harmless(String.valueOf(mistake.getMessage())));
            UnmatchedArgumentException.printSuggestions(mistake, err);
            err.println("See " + command.getCommandSpec().qualifiedName() + " --help.");
        }
        return Status.UNKNOWN.exitCode();
    }

    private static int fail(PrintWriter err, Throwable failure) {
        err.println("tidemark: " + Console.harmless(Causes.describe(failure)));
        if (System.getenv("TIDEMARK_DEBUG") != null) {
            failure.printStackTrace(err);
        }
        return Status.UNKNOWN.exitCode();
    }

    private static <T> ITypeConverter<T> parsedBy(Function<String, T> parser) {
        return text -> {
            try {
                return parser.apply(text);
            } catch (Refusal bad) {
                throw new TypeConversionException(bad.getMessage());
            }
        };
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"tidemark " + Installation.version()};
        }
    }
}
