//! The few calls of the Java Native Interface that a worker makes.

use std::error::Error;
use std::ffi::{CStr, CString, c_void};
use std::path::Path;
use std::ptr;

use jni_sys::{
    JNI_OK, JNI_VERSION_1_8, JNIEnv, JNINativeInterface__1_1, JNINativeMethod, JavaVM,
    JavaVMInitArgs, JavaVMOption, jint, jobject, jvalue,
};

type CreateJavaVm =
    unsafe extern "system" fn(*mut *mut JavaVM, *mut *mut JNIEnv, *mut JavaVMInitArgs) -> jint;

/// A thread's handle on the virtual machine. An error is the text of the exception that was thrown.
#[derive(Clone, Copy)]
pub(super) struct Env(*mut JNIEnv);

/// A reference that is valid until the native call which made it returns.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Object(jobject);

impl Object {
    pub const NULL: Self = Self(ptr::null_mut());

    pub fn value(self) -> jvalue {
        jvalue { l: self.0 }
    }
}

/// A method's name and signature, and the function that is to implement it.
pub(super) type Native = (&'static CStr, &'static CStr, *mut c_void);

impl Env {
    /// Boots the process's one virtual machine, with this thread as its main thread.
    pub fn create(library: &Path, options: &[String]) -> Result<Self, String> {
        let options = options.iter().map(|option| CString::new(option.as_str()));
        let options = options.collect::<Result<Vec<_>, _>>().map_err(|why| why.to_string())?;
        let option = |text: &CString| JavaVMOption {
            optionString: text.as_ptr().cast_mut(),
            extraInfo: ptr::null_mut(),
        };
        let mut options: Vec<_> = options.iter().map(option).collect();
        let mut arguments = JavaVMInitArgs {
            version: JNI_VERSION_1_8,
            nOptions: options.len() as jint,
            options: options.as_mut_ptr(),
            // A later JDK may have dropped an option that only tunes it.
            ignoreUnrecognized: true,
        };
        let cause = |why: libloading::Error| why.source().unwrap_or(&why).to_string();
        let (mut machine, mut env) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: this is the JDK's own library, which is never unloaded, and the function has the
        // type that the specification gives it. The options outlive the call.
        let status = unsafe {
            let library = Box::leak(Box::new(libloading::Library::new(library).map_err(cause)?));
            let create = library.get::<CreateJavaVm>(c"JNI_CreateJavaVM").map_err(cause)?;
            create(&mut machine, &mut env, &mut arguments)
        };
        if status == JNI_OK { Ok(Self(env)) } else { Err(format!("it gave error {status}")) }
    }

    /// # Safety
    /// It must be what the virtual machine passed to the native method that is running.
    pub unsafe fn of(env: *mut JNIEnv) -> Self {
        Self(env)
    }

    fn table(self) -> &'static JNINativeInterface__1_1 {
        // SAFETY: the table lasts as long as the process, and every version begins with the first.
        unsafe { &(**self.0).v1_1 }
    }

    pub fn class(self, path: &CStr) -> Result<Object, String> {
        // SAFETY: the path is a string.
        self.unless_thrown(Object(unsafe { (self.table().FindClass)(self.0, path.as_ptr()) }))
    }

    pub fn define_class(self, loader: Object, bytes: &[u8]) -> Result<Object, String> {
        let (data, len) = (bytes.as_ptr().cast(), bytes.len() as jint);
        // SAFETY: the range is readable. With no name, the class's own is taken.
        let class = unsafe { (self.table().DefineClass)(self.0, ptr::null(), loader.0, data, len) };
        self.unless_thrown(Object(class))
    }

    /// # Safety
    /// Each function must have the parameters and result of its signature.
    pub unsafe fn register(self, class: Object, natives: &[Native]) -> Result<(), String> {
        let method = |&(name, signature, function): &Native| JNINativeMethod {
            name: name.as_ptr().cast_mut(),
            signature: signature.as_ptr().cast_mut(),
            fnPtr: function,
        };
        let methods: Vec<_> = natives.iter().map(method).collect();
        let count = methods.len() as jint;
        // SAFETY: the caller vouches for the functions, and the list is only read.
        unsafe { (self.table().RegisterNatives)(self.0, class.0, methods.as_ptr(), count) };
        self.unless_thrown(())
    }

    /// Calls a static method that gives an object or nothing.
    ///
    /// # Safety
    /// The arguments must be those of the signature.
    pub unsafe fn call_static(
        self,
        class: Object,
        (name, signature): (&CStr, &CStr),
        arguments: &[jvalue],
    ) -> Result<Object, String> {
        let (table, arguments) = (self.table(), arguments.as_ptr());
        // SAFETY: the method is looked up in the class that it is called on, and the kind of call
        // follows its signature. The caller vouches for the arguments.
        let result = unsafe {
            let method =
                (table.GetStaticMethodID)(self.0, class.0, name.as_ptr(), signature.as_ptr());
            self.unless_thrown(())?;
            if signature.to_bytes().ends_with(b")V") {
                (table.CallStaticVoidMethodA)(self.0, class.0, method, arguments);
                ptr::null_mut()
            } else {
                (table.CallStaticObjectMethodA)(self.0, class.0, method, arguments)
            }
        };
        self.unless_thrown(Object(result))
    }

    /// Sets a static `long` and a static `boolean` of a class, even if they are final.
    pub fn overwrite(
        self,
        class: Object,
        number: (&CStr, i64),
        flag: (&CStr, bool),
    ) -> Result<(), String> {
        let table = self.table();
        // SAFETY: each field is looked up by the type that it is set as.
        unsafe {
            let field = |name: &CStr, kind: &CStr| {
                let found = (table.GetStaticFieldID)(self.0, class.0, name.as_ptr(), kind.as_ptr());
                self.unless_thrown(found)
            };
            (table.SetStaticLongField)(self.0, class.0, field(number.0, c"J")?, number.1);
            (table.SetStaticBooleanField)(self.0, class.0, field(flag.0, c"Z")?, flag.1);
        }
        Ok(())
    }

    /// Null if the heap is full, which leaves an exception to be thrown.
    pub fn new_bytes(self, bytes: &[u8]) -> Object {
        let (table, len) = (self.table(), bytes.len() as jint);
        // SAFETY: the array has just the length that is copied into it.
        unsafe {
            let array = (table.NewByteArray)(self.0, len);
            if !array.is_null() {
                (table.SetByteArrayRegion)(self.0, array, 0, len, bytes.as_ptr().cast());
            }
            Object(array)
        }
    }

    /// Replaces `out` with a copy of the array.
    ///
    /// # Safety
    /// It must be a `byte[]` or null.
    pub unsafe fn read_bytes(self, array: Object, out: &mut Vec<u8>) {
        out.clear();
        if array.0.is_null() {
            return;
        }
        // SAFETY: the buffer is given the array's own length.
        unsafe {
            let len = (self.table().GetArrayLength)(self.0, array.0);
            out.resize(len as usize, 0);
            (self.table().GetByteArrayRegion)(self.0, array.0, 0, len, out.as_mut_ptr().cast());
        }
    }

    /// Has the native method that is running throw a `SecurityException` as it returns.
    pub fn forbid(self, message: &CStr) {
        if let Ok(class) = self.class(c"java/lang/SecurityException") {
            // SAFETY: the class is an exception's, and the message is a string.
            unsafe { (self.table().ThrowNew)(self.0, class.0, message.as_ptr()) };
        }
    }

    fn unless_thrown<T>(self, result: T) -> Result<T, String> {
        let table = self.table();
        // SAFETY: every object has `toString`, whose result is read only if there is one. Its
        // characters are never released, since the worker is about to end or has no use for speed.
        unsafe {
            let thrown = (table.ExceptionOccurred)(self.0);
            if thrown.is_null() {
                return Ok(result);
            }
            (table.ExceptionClear)(self.0);
            let (name, signature) = (c"toString".as_ptr(), c"()Ljava/lang/String;".as_ptr());
            let class = (table.GetObjectClass)(self.0, thrown);
            let method = (table.GetMethodID)(self.0, class, name, signature);
            let text = (table.CallObjectMethodA)(self.0, thrown, method, ptr::null());
            (table.ExceptionClear)(self.0);
            let characters = if text.is_null() {
                ptr::null()
            } else {
                (table.GetStringUTFChars)(self.0, text, ptr::null_mut())
            };
            if characters.is_null() {
                return Err("an exception that has no text".to_owned());
            }
            Err(CStr::from_ptr(characters).to_string_lossy().into_owned())
        }
    }
}
