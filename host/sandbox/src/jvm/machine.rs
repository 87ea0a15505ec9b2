//! Boots the virtual machine inside a worker, and hands it the worker's thread for good.

use std::io;

use agon_base::text;
use jni_sys::jvalue;

use super::jni::{Env, Object};
use super::{JavaFiles, JavaTask, Kit, clock, natives};
use crate::Policy;
use crate::plugin::Answer;

/// As much as any agent has. The process's first thread will not do: Java cannot guard its stack.
const STACK_BYTES: usize = 8 << 20;

/// A small machine that starts quickly, with few threads, and that is the same everywhere.
const OPTIONS: &[&str] = &[
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:CICompilerCount=1",
    "-XX:-UseDynamicNumberOfCompilerThreads",
    "-XX:ActiveProcessorCount=1",
    "-XX:ReservedCodeCacheSize=32m",
    "-XX:CompressedClassSpaceSize=32m",
    "-XX:MaxMetaspaceSize=64m",
    "-XX:+DisableExplicitGC",
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:-OmitStackTraceInFastThrow",
    "-XX:-UsePerfData",
    "-XX:-UseContainerSupport",
    "-XX:+DisableAttachMechanism",
    "-XX:-CreateCoredumpOnCrash",
    "-XX:+SuppressFatalErrorMessage",
    "-Xrs",
    "-Xlog:disable",
    // Compiled code would otherwise read the real clock, and keep the order that `Set.of` booted with.
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:DisableIntrinsic=_nanoTime,_currentTimeMillis",
    "-XX:CompileCommand=quiet",
    "-XX:CompileCommand=exclude,java.util.ImmutableCollections$SetN$Set*::*",
    "-XX:CompileCommand=exclude,java.util.ImmutableCollections$Set12*::*",
    // With a launcher named, it does not look for the first thread's stack in /proc.
    "-Dsun.java.launcher=agon",
    "-Djava.awt.headless=true",
    "-Dfile.encoding=UTF-8",
    "-Duser.name=agon",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
    "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0",
];

/// Runs a worker's life on a thread that can hold a virtual machine.
pub(crate) fn on_own_thread(
    life: impl FnOnce() -> io::Result<()> + Send + 'static,
) -> io::Result<()> {
    let thread = std::thread::Builder::new().name("agent".to_owned()).stack_size(STACK_BYTES);
    thread.spawn(life)?.join().unwrap_or_else(|_| Err(io::Error::other("its thread panicked")))
}

pub(crate) struct Machine {
    env: Env,
    /// `agon.host.Boot`.
    boot: Object,
}

impl Machine {
    /// It runs none of the agent. `may_read` says whether the JDK's files can be opened later too.
    /// With no `working_folder`, it is the process's own.
    pub fn boot(
        kit: &Kit,
        task: JavaTask,
        policy: &Policy,
        working_folder: Option<&str>,
        may_read: bool,
    ) -> io::Result<Self> {
        let mut options: Vec<_> = OPTIONS.iter().map(|&option| option.to_owned()).collect();
        // Java looks for files in both places unasked. Within the JDK, that earns no warning.
        let nowhere = kit.library.with_file_name("none");
        options.extend([
            "-Xms16m".to_owned(),
            format!("-Xmx{}m", policy.memory_bytes >> 20),
            format!("-Djava.class.path={}", nowhere.display()),
            format!("-Duser.home={}", nowhere.display()),
        ]);
        options.extend(working_folder.map(|folder| format!("-Duser.dir={folder}")));
        let booted = Env::create(&kit.library, &options).and_then(|env| {
            let machine = Self { env, boot: define_own_classes(env, kit.classes)? };
            machine.prepare(kit.classes, task, may_read).map(|()| machine)
        });
        let library = text::of_path(&kit.library);
        booted.map_err(|why| io::Error::other(format!("{library} cannot start Java: {why}")))
    }

    fn prepare(&self, classes: &[u8], task: JavaTask, may_read: bool) -> Result<(), String> {
        let env = self.env;
        let compiles = task == JavaTask::Compile;
        let arguments =
            [env.new_bytes(classes).value(), jvalue { z: compiles }, jvalue { z: may_read }];
        // These decide the order of a `Set.of`, and came from the real clock. Other JDKs may lack them.
        let collections = env.class(c"java/util/ImmutableCollections")?;
        env.overwrite(collections, (c"SALT32L", 0), (c"REVERSE", true)).ok();
        clock::start([0; 32]);
        natives::replace_clocks(env)?;
        // SAFETY: the arguments are those of the signature.
        unsafe { env.call_static(self.boot, (c"prepare", c"([BZZ)V"), &arguments) }?;
        natives::refuse_threads(env)
    }

    /// Sends `greeting`, and then answers requests. `exchange` sends an answer and replaces the
    /// bytes with the next request. It returns only if Java has failed.
    pub fn serve(
        self,
        agent_files: Vec<u8>,
        greeting: Answer,
        exchange: impl FnMut(&Answer, &mut Vec<u8>) + 'static,
    ) -> io::Result<()> {
        natives::open_line(greeting, Box::new(exchange));
        let arguments = [self.env.new_bytes(&agent_files).value()];
        drop(agent_files);
        // SAFETY: the argument is that of the signature.
        let served = unsafe { self.env.call_static(self.boot, (c"serve", c"([B)V"), &arguments) };
        served.map(drop).map_err(io::Error::other)
    }
}

/// Defines the package `agon.host`, which loads all else, and gives its class `Boot`.
fn define_own_classes(env: Env, classes: &[u8]) -> Result<Object, String> {
    let classes = JavaFiles::decode(classes).ok_or("Agon's classes are damaged")?;
    let method = (c"getSystemClassLoader", c"()Ljava/lang/ClassLoader;");
    // SAFETY: it takes no arguments.
    let loader = unsafe { env.call_static(env.class(c"java/lang/ClassLoader")?, method, &[]) }?;
    let mut boot = None;
    for (path, bytes) in classes.files {
        let Some(name) = path.strip_prefix("agon/host/") else { continue };
        let class = env.define_class(loader, bytes)?;
        match name {
            "Boot.class" => boot = Some(class),
            "Natives.class" => natives::register_line(env, class)?,
            _ => {}
        }
    }
    boot.ok_or_else(|| "Agon's classes are missing".to_owned())
}
