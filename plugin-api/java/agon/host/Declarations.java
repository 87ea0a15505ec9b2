package agon.host;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Finds the agents among a package's classes, and declares each to Agon. It runs none of them. */
final class Declarations {
    private static final String CLASS = ".class";
    private static final int LONGEST_WORD = 64;
    private static final int CHOICE = 4;

    private final Binding binding;
    private final AgentFiles files;
    private final List<Class<?>> agents = new ArrayList<>();
    private final List<String> unloadable = new ArrayList<>();
    private final List<String> notPublic = new ArrayList<>();

    Declarations(Binding binding, AgentFiles files, ClassLoader loader) {
        this.binding = binding;
        this.files = files;
        for (String path : files.entries()) {
            String name = path.substring(0, path.length() - CLASS.length()).replace('/', '.');
            try {
                Class<?> candidate = Class.forName(name, false, loader);
                if (Modifier.isAbstract(candidate.getModifiers())
                        || binding.roleOf(candidate).isEmpty()) {
                    continue;
                }
                if (Modifier.isPublic(candidate.getModifiers())) {
                    agents.add(candidate);
                } else {
                    notPublic.add(ownName(candidate));
                }
            } catch (ClassNotFoundException | LinkageError | SecurityException problem) {
                unloadable.add(name + " cannot be loaded: " + Failures.ofLinking(problem));
            }
        }
    }

    Class<?> agent(int index) {
        return agents.get(index);
    }

    void declare() {
        if (agents.isEmpty() && !unloadable.isEmpty()) {
            Host.refuse(unloadable.get(0));
        }
        if (agents.isEmpty() && !notPublic.isEmpty()) {
            String name = notPublic.get(0);
            Host.refuse("a robot's class must be public; write `public class " + name + "`");
        }
        for (String problem : unloadable) {
            Host.warn(problem);
        }
        for (Class<?> agent : agents) {
            Natives.emit(Host.AGENT, info(agent));
        }
    }

    private byte[] info(Class<?> agent) {
        Binding.Role role = binding.roleOf(agent).orElseThrow();
        Properties about = propertiesOf(agent);
        Writer info = new Writer().text(nameOf(agent)).text(role.game()).text(role.role());
        info.number(role.protocol()).text(tidy(about.getProperty("robot.author.name", "")));
        info.text(tidy(about.getProperty("robot.description", "")));

        Map<String, String> facts = new TreeMap<>(binding.factsOf(agent));
        String version = about.getProperty("robot.version", "");
        facts.put("full-name", tidy(agent.getName() + " " + version));
        info.number(facts.size());
        for (Map.Entry<String, String> fact : facts.entrySet()) {
            String word = shortened(fact.getValue());
            info.text(fact.getKey()).text("Follows from the class").text(word);
            info.number(CHOICE).texts(List.of(word));
        }
        return info.toBytes();
    }

    /** The class's own name, and its package's too only where that is needed to tell two apart. */
    private String nameOf(Class<?> agent) {
        String name = ownName(agent);
        for (Class<?> other : agents) {
            if (other != agent && ownName(other).equals(name)) {
                return shortened(agent.getName().replace('$', '_'));
            }
        }
        return name;
    }

    private static String ownName(Class<?> agent) {
        String name = agent.getName().substring(agent.getName().lastIndexOf('.') + 1);
        // An agent's name starts with a letter or a digit.
        String plain = name.replace('$', '_').replaceFirst("^_+", "");
        return shortened(plain.isEmpty() ? "Robot" : plain);
    }

    private Properties propertiesOf(Class<?> agent) {
        Properties about = new Properties();
        byte[] bytes = files.all().get(agent.getName().replace('.', '/') + ".properties");
        try {
            if (bytes != null) {
                about.load(new ByteArrayInputStream(bytes));
            }
        } catch (IOException | IllegalArgumentException problem) {
            Host.warn(ownName(agent) + ".properties cannot be read: " + problem.getMessage());
        }
        return about;
    }

    private static String tidy(String text) {
        return text.replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
    }

    private static String shortened(String word) {
        return word.substring(0, Math.min(word.length(), LONGEST_WORD)).strip();
    }
}
