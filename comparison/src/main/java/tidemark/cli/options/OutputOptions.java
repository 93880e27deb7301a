package tidemark.cli.options;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tidemark.errors.Refusal;
import tidemark.report.Console;
import tidemark.report.Messages;

/** Where and in which language a command speaks. */
public final class OutputOptions {
    @Spec(Spec.Target.MIXEE)
    public CommandSpec command;

    @Option(names = "--lang", paramLabel = "en|fr", description = "The language of the results and the page.")
    Messages.Language language = Messages.Language.EN;

    public Console console() {
        return new Console(command.commandLine().getOut(), command.commandLine().getErr(), new Messages(language));
    }

    /** Those of a job's settings that the user typed as options. */
    public Map<String, String> typed(String... settings) {
        return Stream.of(settings)
                .filter(name -> command.commandLine().getParseResult().hasMatchedOption("--" + name))
                .collect(Collectors.toMap(
                        name -> name,
                        name -> command.findOption("--" + name).getValue().toString()));
    }

    /** Refuses the first of these options that the user typed. */
    public void refuse(List<String> options, String reason) {
        options.stream()
                .filter(command.commandLine().getParseResult()::hasMatchedOption)
                .findFirst()
                .ifPresent(option -> {
                    throw new Refusal(option + " " + reason);
                });
    }
}
