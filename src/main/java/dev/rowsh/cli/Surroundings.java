package dev.rowsh.cli;

import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;

/**
 * What a run of rowsh gets from outside, so that tests can run it without a new process.
 *
 * @param ownsProcess whether it may use the terminal and handle signals
 */
public record Surroundings(
    Path directory,
    Map<String, String> environment,
    InputStream in,
    PrintStream out,
    PrintStream err,
    boolean ownsProcess) {}
