mod audit;
mod conversion;
mod parents;
mod promises;
mod responses;
mod secrecy;
mod table;
mod uses;
