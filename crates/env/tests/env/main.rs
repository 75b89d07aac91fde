mod features;
mod layouts;
mod secrecy;
mod support;
